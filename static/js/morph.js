// Turning the page into newer markup, and leaving alone what the reader is in the middle of.

// Failing now leaves the page plain, and playable. Failing at the first push would freeze it.
if (!window.Idiomorph) throw new Error("idiomorph did not load");

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content.firstElementChild;
}

export async function fetchPage(address) {
  return new DOMParser().parseFromString(await (await fetch(address)).text(), "text/html");
}

/** Elements marked `data-keep` stay as they are. */
export function morph(element, next) {
  Idiomorph.morph(element, next, {
    callbacks: {
      beforeNodeMorphed: (node) => !node.hasAttribute?.("data-keep"),
      beforeNodeRemoved: (node) => !node.classList?.contains("bubble"),
      beforeAttributeUpdated: (name) => name !== "open",
    },
  });
}
