// Patches HTML into the page without disturbing what the player is doing.
import { Idiomorph } from "idiomorph";

const FIELDS = "input, select, textarea";
const NOT_TYPED = /^(button|checkbox|color|file|radio|range|reset|submit)$/;
// Given text, idiomorph would make a new document for each patch.
const parser = document.createElement("template");
const usedByPlayer = new WeakSet();

/** @param {Event} event */
function rememberDetails(event) {
  for (const node of event.composedPath()) if (node instanceof HTMLDetailsElement) usedByPlayer.add(node);
}
for (const type of ["click", "input"]) addEventListener(type, rememberDetails, true);

/**
 * @param {Node} field
 * @param {Node} fresh
 */
function isBeingTyped(field, fresh) {
  return (
    field === document.activeElement &&
    (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) &&
    fresh instanceof Element &&
    !NOT_TYPED.test(field.type) &&
    field.getAttribute("name") === fresh.getAttribute("name") &&
    !fresh.hasAttribute("data-force")
  );
}

/**
 * A field's live value is not in its markup, so equal markup does not make it up to date.
 * @param {Node} node
 * @param {Node} fresh
 */
function isUpToDate(node, fresh) {
  if (!node.isEqualNode(fresh)) return false;
  return !(node instanceof Element && (node.matches(`${FIELDS}, option`) || node.querySelector(FIELDS)));
}

/**
 * @param {Element} element
 * @param {string} html
 */
export function morph(element, html, inner = false) {
  if (!element.firstChild) {
    // Nothing to keep, and the browser's parser is quicker than a patch.
    element[inner ? "innerHTML" : "outerHTML"] = html;
    return;
  }
  /** @type {Node | null} */
  let typing = null;
  parser.innerHTML = html;
  Idiomorph.morph(element, [...parser.content.childNodes], {
    morphStyle: inner ? "innerHTML" : "outerHTML",
    callbacks: {
      beforeNodeMorphed(node, fresh) {
        if (isBeingTyped(node, fresh)) typing = node;
        return !isUpToDate(node, fresh);
      },
      beforeAttributeUpdated(name, node) {
        if (name === "open") return node.localName === "details" && !usedByPlayer.has(node);
        return !(name === "value" && node === typing);
      },
    },
  });
}

// The folds at the very end of a form would open out of sight.
document.addEventListener(
  "toggle",
  ({ target }) => {
    if (target instanceof HTMLElement && target.matches(".afterthoughts > [open]")) {
      target.scrollIntoView({ block: "nearest" });
    }
  },
  true,
);
