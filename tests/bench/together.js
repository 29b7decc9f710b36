// Adds to probe.js what it takes to time one device's tap against another's paint.
{
  const { probe } = window;
  const clock = () => performance.timeOrigin + performance.now();
  let held = null;
  let lastHeard = 0;

  window.WebSocket = class extends WebSocket {
    constructor(...given) {
      super(...given);
      this.addEventListener("message", (event) => {
        lastHeard = performance.now();
        if (!held) return;
        event.stopImmediatePropagation();
        held.push(() => this.dispatchEvent(new MessageEvent("message", { data: event.data })));
      });
    }
  };

  Object.assign(probe, {
    /** Put off what the relay sends, so that this device takes no CPU from the two that are timed. */
    hold() {
      held = [];
    },

    /** Deal with all that has arrived. */
    async catchUp() {
      const waiting = held ?? [];
      held = null;
      for (const deliver of waiting) deliver();
      do await probe.nextPaint();
      while (performance.now() - lastHeard < 30);
    },

    /** Set `changed` to a promise of the moment when other text in the element that this selects has been painted. */
    watch(selector) {
      const text = () => document.querySelector(selector).textContent;
      const before = text();
      probe.changed = new Promise((resolve, reject) => {
        const observer = new MutationObserver(() => {
          if (text() === before) return;
          observer.disconnect();
          resolve(probe.nextPaint().then(clock));
        });
        observer.observe(document, { subtree: true, childList: true, characterData: true });
        setTimeout(reject, 20_000, new Error(`Nothing changed in ${selector}: ${before}`));
      });
    },
  });
}
