// Patches HTML into the page without disturbing what the player is doing.
import { Idiomorph } from "idiomorph";

const FIELDS = "input, select, textarea";
const NOT_TYPED = /^(button|checkbox|color|file|radio|range|reset|submit)$/;
const usedByPlayer = new WeakSet();

function rememberDetails(event) {
  for (const node of event.composedPath()) if (node.localName === "details") usedByPlayer.add(node);
}
for (const type of ["click", "input"]) addEventListener(type, rememberDetails, true);

function isBeingTyped(field, fresh) {
  return (
    field === document.activeElement &&
    field.matches("input, textarea") &&
    !NOT_TYPED.test(field.type) &&
    field.name === fresh.name &&
    !fresh.hasAttribute("data-force")
  );
}

// A field's live value is not in its markup, so equal markup does not make it up to date.
function isUpToDate(node, fresh) {
  return node.isEqualNode(fresh) && !node.matches?.(`${FIELDS}, option`) && !node.querySelector?.(FIELDS);
}

export function morph(element, html, inner = false) {
  if (!element.firstChild) {
    // Nothing to keep, and the browser's parser is quicker than a patch.
    element[inner ? "innerHTML" : "outerHTML"] = html;
    return;
  }
  let typing = null;
  const callbacks = {
    beforeNodeMorphed(node, fresh) {
      if (isBeingTyped(node, fresh)) typing = node;
      return !isUpToDate(node, fresh);
    },
    beforeAttributeUpdated(name, node) {
      if (name === "open") return node.localName === "details" && !usedByPlayer.has(node);
      return !(name === "value" && node === typing);
    },
  };
  Idiomorph.morph(element, html, { morphStyle: inner ? "innerHTML" : "outerHTML", callbacks });
}
