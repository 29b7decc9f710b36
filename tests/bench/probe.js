// Times a page from inside, so that the test driver's own delays do not count.
{
  const FRAMES_BETWEEN_TAPS = 3;
  const frame = () => new Promise(requestAnimationFrame);
  // A message posted from a frame's callback arrives once that frame has been painted.
  const afterPaint = () =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(performance.now());
      port2.postMessage(null);
    });

  const marked = (attribute) =>
    new Promise((resolve) => {
      const check = () => document.documentElement?.hasAttribute(attribute) && resolve(performance.now());
      new MutationObserver(check).observe(document, { subtree: true, attributeFilter: [attribute] });
    });

  function control(name) {
    const scope = document.querySelector("dialog[open]") ?? document.getElementById("app") ?? document;
    const named = (node) => (node.getAttribute("aria-label") ?? node.textContent.trim()) === name;
    const found = [...scope.querySelectorAll("button:enabled, input")].find((one) => named(one) && !one.closest("[hidden]"));
    if (!found) throw new Error(`There is no control named ${name} in:\n${(scope.body ?? scope).innerText}`);
    return found;
  }

  window.probe = {
    ready: Promise.race([
      marked("data-ready"),
      new Promise((_, reject) => setTimeout(reject, 180_000, new Error("The page did not start"))),
    ]),
    previewed: marked("data-preview").then(frame).then(afterPaint),
    nextPaint: () => frame().then(afterPaint),

    /** Milliseconds from each tap to its paint. A tap opens its frame, so no wait for the display counts. */
    async time(names) {
      const times = [];
      for (const name of names) times.push((await this.tapAt(name))[1]);
      return times;
    },

    /** The moment of a tap, by a clock that all pages share, and the milliseconds to its paint. */
    async tapAt(name) {
      // Nobody taps in two frames running, so the last tap's work is over by now.
      for (let i = 0; i < FRAMES_BETWEEN_TAPS; i++) await frame();
      const target = control(name);
      await frame();
      const start = performance.now();
      target.click();
      return [performance.timeOrigin + start, (await afterPaint()) - start];
    },

    async repeat(names, count) {
      for (let i = 0; i < count; i++) {
        for (const name of names) control(name).click();
        await afterPaint();
      }
    },

    /** Call one of the app's handlers as a tap would. */
    handle(call) {
      const button = document.body.appendChild(document.createElement("button"));
      button.dataset.tap = JSON.stringify(call);
      button.click();
      button.remove();
    },
  };
}
