// Telling a reader who is not looking: by the live region, by sound, and in the tab's title.

import { field, served, turnOf } from "./board.js";
import { markMoment } from "./moments.js";
import { announce, say } from "./words.js";

const TITLE = document.title;

const texts = (board, selector) => [...board.querySelectorAll(selector)].map((part) => part.textContent);

export function tellNews(next, previous) {
  const news = newsOf(next, previous).join(" ");
  if (news.trim()) announce(news);
  if (turnOf(next) !== turnOf(previous)) markMoment(next, previous);
  showTitle();
}

/** Each move that the push brings, oldest first, and then whatever is newly asked. */
function newsOf(next, previous) {
  const moved = turnOf(next) !== turnOf(previous);
  const ifNew = (selector) => (`${texts(next, selector)}` === `${texts(previous, selector)}` ? [] : texts(next, selector));
  // A lesson and a waiting room say it all in one line.
  if (next.querySelector(".step") || !next.querySelector("#moves")) return ifNew("#said, .place .who b");
  const told = field(next, "hand") === field(previous, "hand") ? field(previous, "number") : -1;
  const moves = texts(next, "#moves li").slice(0, field(next, "number") - told).reverse();
  if (moved) return [...moves, ...texts(next, "#asked"), ...texts(next, ".result h2")];
  // A rematch on offer, or a hand that can be claimed, changes only the buttons.
  return [...moves, ...ifNew("#asked"), ...ifNew('.actions :is(p, .button:not([aria-disabled="true"]))')];
}

function showTitle() {
  document.title = served.dataset.status === "your-move" && document.hidden ? `● ${say("yourMove")} · Manita` : TITLE;
}

document.addEventListener("visibilitychange", showTitle);
showTitle();
