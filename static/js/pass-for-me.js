// Passing a card that the server has marked as no use to me, once I have had time to see it; and offering to.

import { redraw, served, turnOf } from "./board.js";
import { hasHint, isDrafting } from "./drafting.js";
import { isDragging } from "./dragging.js";
import { button } from "./markup.js";
import { choose } from "./preferences.js";
import { isConnected, isWaiting, submit } from "./sending.js";
import { isSheetOpen } from "./sheets.js";
import { say } from "./words.js";

const A_GLANCE = 1100;
const A_LONG_LOOK = 3000; // to reach for Peek or Swap, or to see the card that a cheat or the cambio has brought
const TICK = 100;
const OFFERED_AT = 3; // useless cards

// Read the checkbox itself, so that a choice takes effect before the server has saved it.
const choice = document.querySelector('[name="pass_for_me"]');

let turn;
let seenFor = 0;
let ticking;
const useless = new Set(); // the turns at which it could have been offered
let isAnswered = false;

const isReading = () => isSheetOpen() || !document.getElementById("notice").hidden;
const isBusy = () => isDrafting() || isDragging() || hasHint() || isWaiting();
const mustWait = () => !choice.checked || document.hidden || isReading() || isBusy() || !isConnected();
const isOnOffer = () => useless.size >= OFFERED_AT && !isAnswered && !choice.checked;

/** Start the countdown to a pass, if the board is marked for one. Call this with each new board. */
export function considerPassing() {
  clearInterval(ticking);
  if (turn !== turnOf(served)) [turn, seenFor] = [turnOf(served), 0];
  if (served.dataset.status === "over" && isOnOffer()) decline(); // to ignore it for a whole hand is a no
  if (!served.querySelector("[data-pass-for-me], [data-may-offer]")) return;
  const wait = served.querySelector('[data-action="peek"], #stock .known, #hand .new') ? A_LONG_LOOK : A_GLANCE;
  ticking = setInterval(() => {
    seenFor = mustWait() ? 0 : seenFor + TICK;
    if (seenFor >= wait) submit("pass");
  }, TICK);
}

/** The offer lies where Take would be, so Pass goes on working for someone who does not want it. */
export function offerToPass(board) {
  if (!board.querySelector("[data-may-offer]")) return;
  useless.add(turnOf(board));
  if (!isOnOffer()) return;
  board.querySelector("#asked").append(` ${say("offerPassing")}`);
  board.querySelector("#right").replaceWith(
    button({ id: "yes", class: "button gold offer", "data-action": "pass-for-me" }, say("yesPass")),
    button({ id: "no", class: "button quiet decline", "data-action": "pass-myself" }, say("noPass")),
  );
}

function accept() {
  isAnswered = true;
  choose(choice, true);
  submit("pass");
}

/** This saves no preference, so it cannot undo a yes from another browser. If it is lost, the offer comes again. */
function decline() {
  isAnswered = true;
  fetch(choice.form.dataset.decline, { method: "POST", body: new URLSearchParams(new FormData(choice.form)) }).catch(() => {});
}

document.addEventListener("click", ({ target }) => {
  const pressed = target.closest('[data-action="pass-for-me"], [data-action="pass-myself"]');
  if (!pressed) return;
  if (pressed.id === "yes") accept();
  else decline();
  redraw();
});
