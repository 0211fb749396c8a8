// Passing a card that the server has marked as no use to me, once I have had time to see it.

import { served, turnOf } from "./board.js";
import { hasHint, isDrafting } from "./drafting.js";
import { isConnected, isWaiting, submit } from "./sending.js";
import { isSheetOpen } from "./sheets.js";

const SHOWN_FOR = 1100;
const TIME_TO_CHEAT = 3000; // to reach for Peek or Swap, or to look at the card that one has shown
const TICK = 100;

// Read the checkbox itself, so that unticking it takes effect before the server has saved the change.
const choice = document.querySelector('[name="pass_for_me"]');

let turn;
let seenFor = 0;
let ticking;

const mustWait = () =>
  !choice.checked || document.hidden || isSheetOpen() || isDrafting() || hasHint() || isWaiting() || !isConnected();

/** Start the countdown to a pass, if the board is marked for one. Call this with each new board. */
export function considerPassing() {
  clearInterval(ticking);
  if (turn !== turnOf(served)) [turn, seenFor] = [turnOf(served), 0];
  if (!served.querySelector('[data-pass-for-me] [data-action="pass"]')) return;
  const wait = served.querySelector('[data-action="peek"], #stock .known') ? TIME_TO_CHEAT : SHOWN_FOR;
  ticking = setInterval(() => {
    seenFor = mustWait() ? 0 : seenFor + TICK;
    if (seenFor >= wait) submit("pass");
  }, TICK);
}
