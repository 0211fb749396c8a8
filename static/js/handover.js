// The card that asks who a newcomer is, or tells of the answer. Any page's socket may bring it.

import { guardTaps } from "./taps.js";
import { announce } from "./words.js";

const revisionIn = (root) => root.querySelector("[data-revision]")?.dataset.revision;
const appeared = guardTaps("#handover .button");

export function showHandover(html) {
  const [shown, next] = [document.getElementById("handover"), document.createElement("template")];
  next.innerHTML = html;
  if (revisionIn(next.content) === revisionIn(shown)) return;
  shown.replaceChildren(next.content);
  appeared();
  if (html) announce(shown.textContent);
}
