// Counts down from the server's seconds, never by this device's idea of the time.

import { showReminder } from "./reminder.js";
import { announce } from "./words.js";

let ticking;
let due;

const secondsLeft = () => Math.max(0, Math.ceil((due - performance.now()) / 1000));

/** Call with each new board. When time is up, `onTime` asks the server what that means. */
export function windClock(board, onTime) {
  clearInterval(ticking);
  const given = board.querySelector("#clock")?.dataset.seconds;
  if (!given) return;
  due = performance.now() + given * 1000;
  ticking = setInterval(() => {
    const clock = document.getElementById("clock");
    const wasHidden = clock.hidden;
    showClock(document);
    showReminder();
    if (wasHidden && !clock.hidden) announce(clock.textContent);
    if (secondsLeft() > 0) return;
    clearInterval(ticking);
    if (given > 0) onTime();
  }, 250);
}

export function showClock(board) {
  const clock = board.querySelector("#clock[data-seconds]");
  const isShown = clock !== null && secondsLeft() <= clock.dataset.countdown;
  document.body.classList.toggle("has-clock", isShown); // the logo and talk make way for it
  if (!clock) return;
  clock.querySelector("b").textContent = secondsLeft();
  clock.hidden = !isShown;
}
