// Telling a reader who is not looking: by the live region, by sound, by a notification and in the tab's title.

import { field, served, turnOf } from "./board.js";
import { markMoment } from "./moments.js";
import { notifyIfHidden, withdrawNotification } from "./notifications.js";
import { summons } from "./reminder.js";
import { play } from "./sound.js";
import { announce, say } from "./words.js";

const TITLE = document.title;

const texts = (board, selector) => [...board.querySelectorAll(selector)].map((part) => part.textContent);
const people = (board) => board.querySelectorAll(".place:not(.free)").length;

export function tellNews(next, previous) {
  const isCalled = "called" in next.dataset && !("called" in previous.dataset);
  const news = [...newNotes(next, previous), ...newsOf(next, previous), isCalled ? summons() : ""].join(" ");
  if (isCalled) {
    play("yours");
    notifyIfHidden(summons());
  } else if ("called" in previous.dataset && !("called" in next.dataset)) {
    withdrawNotification();
  } else if (document.querySelector("[data-strangers]") && people(previous) && people(next) > people(previous)) {
    notifyIfHidden(say("called"));
  }
  if (news.trim()) announce(news);
  if (turnOf(next) !== turnOf(previous)) markMoment(next, previous);
  showTitle();
}

/** What has happened to the people at the table since the last push, oldest first. */
function newNotes(next, previous) {
  const isNew = ({ dataset }) => !previous.querySelector(`[data-note="${dataset.note}"]`);
  return [...next.querySelectorAll("[data-note]")].filter(isNew).map((note) => note.textContent).reverse();
}

/** Each move that the push brings, oldest first, and then whatever is newly asked. */
function newsOf(next, previous) {
  const moved = turnOf(next) !== turnOf(previous);
  const ifNew = (selector) => (`${texts(next, selector)}` === `${texts(previous, selector)}` ? [] : texts(next, selector));
  // A lesson and a waiting room say it all in one line.
  if (next.querySelector(".step") || !next.querySelector("#moves")) return ifNew("#said, .place .who b");
  const told = field(next, "hand") === field(previous, "hand") ? field(previous, "number") : -1;
  const lines = [...next.querySelectorAll("#moves li")].filter((line) => !line.querySelector("[data-note]"));
  const moves = lines.slice(0, field(next, "number") - told).map((line) => line.textContent).reverse();
  // The question is read from the page, where a script may have added to it.
  if (moved) return [...moves, ...texts(document, "#asked"), ...texts(next, ".result h2")];
  // A rematch on offer, or a hand that can be claimed, changes only the buttons.
  return [...moves, ...ifNew("#asked"), ...ifNew('.actions :is(p, .button:not([aria-disabled="true"]))')];
}

function showTitle() {
  const news = summons() || served.dataset.lost;
  document.title = news && document.hidden ? `● ${news} · Manita` : TITLE;
}

document.addEventListener("visibilitychange", showTitle);
showTitle();
// A page loads again when its reader loses their seat.
if (served.dataset.lost) notifyIfHidden(served.dataset.lost);
