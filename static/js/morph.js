// Updating the page to match newer markup, without disturbing what the reader is doing.

// Fail at load, which leaves the page playable without scripts. Failing at the first push would freeze it.
if (!window.Idiomorph) throw new Error("idiomorph did not load");

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content.firstElementChild;
}

/** Fetch and parse one of our pages. The header tells the server that a script is asking. */
export async function fetchPage(address) {
  const answer = await fetch(address, { headers: { "X-Requested-With": "fetch" } });
  if (!answer.ok) throw new Error(`${address} answered ${answer.status}`);
  return new DOMParser().parseFromString(await answer.text(), "text/html");
}

/** Update `element` in place to match `next`. Elements marked `data-keep` stay as they are. */
export function morph(element, next) {
  Idiomorph.morph(element, next, {
    callbacks: {
      beforeNodeMorphed: (node, newer) => !node.hasAttribute?.("data-keep") && !node.isEqualNode(newer),
      beforeAttributeUpdated: (name) => name !== "open",
    },
  });
}
