// Counts down from the server's seconds, never by this device's idea of the time.

import { announce } from "./words.js";

let ticking;

/** Call after each push. When time is up, `onTime` asks the server what that means. */
export function windClock(onTime) {
  clearInterval(ticking);
  const clock = document.getElementById("clock");
  if (!clock?.dataset.seconds) return;
  const due = performance.now() + clock.dataset.seconds * 1000;
  ticking = setInterval(() => {
    const seconds = Math.max(0, Math.ceil((due - performance.now()) / 1000));
    clock.querySelector("b").textContent = seconds;
    if (clock.hidden && seconds <= clock.dataset.countdown) {
      clock.hidden = false;
      announce(clock.textContent);
    }
    if (seconds > 0) return;
    clearInterval(ticking);
    if (clock.dataset.seconds > 0) onTime();
  }, 250);
}
