// Turning the page into newer markup, and leaving alone what the reader is in the middle of.

// Failing now leaves the page plain, and playable. Failing at the first push would freeze it.
if (!window.Idiomorph) throw new Error("idiomorph did not load");

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content.firstElementChild;
}

/** `spare` picks elements to leave as they are, besides those marked `data-keep`. */
export function morph(element, next, spare = () => false) {
  const kept = (node) => node instanceof Element && (node.hasAttribute("data-keep") || spare(node));
  Idiomorph.morph(element, next, {
    callbacks: {
      beforeNodeMorphed: (node) => !kept(node),
      beforeNodeRemoved: (node) => !node.classList?.contains("bubble"),
      beforeAttributeUpdated: (name) => name !== "open",
    },
  });
}
