// Passing a card that the server has marked as no use to me, once I have had time to see it.

import { served, turnOf } from "./board.js";
import { isDrafting } from "./drafting.js";
import { isConnected, isWaiting, submit } from "./sending.js";
import { isSheetOpen } from "./sheets.js";

const SHOWN_FOR = 1100;
const TICK = 100;

// Read the checkbox itself, so that unticking it takes effect before the server has saved the change.
const choice = document.querySelector('[name="pass_for_me"]');

let turn;
let seenFor = 0;
let ticking;

const mustWait = () =>
  !choice.checked || document.hidden || isSheetOpen() || isDrafting() || isWaiting() || !isConnected();

/** Start the countdown to a pass, if the board is marked for one. Call this with each new board. */
export function considerPassing() {
  clearInterval(ticking);
  if (turn !== turnOf(served)) [turn, seenFor] = [turnOf(served), 0];
  if (!served.querySelector('[data-pass-for-me] [data-action="pass"]')) return;
  ticking = setInterval(() => {
    seenFor = mustWait() ? 0 : seenFor + TICK;
    if (seenFor >= SHOWN_FOR) submit("pass");
  }, TICK);
}
