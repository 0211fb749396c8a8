// What surrounds the board is not pushed: the waiting room, a player's menu, the scripts.
// When that has to change, the page loads again.

import { served } from "./board.js";
import { isSheetOpen } from "./sheets.js";
import { isTyping } from "./typing.js";

const RELEASE = served.dataset.release;
const LOOK_AGAIN = 1500; // also long enough to see how the hand ended
const TIME_TO_LEAVE = 15000; // on a slow line

export let isReloading = false;

/** Whether this page cannot show that board. */
export function needsNewPage({ dataset: next }) {
  const last = served.dataset;
  // Only a room's members are told how many are watching.
  const isMember = (facts) => "watching" in facts;
  return (next.status === "waiting" && last.status !== "waiting") || !next.me !== !last.me || isMember(next) !== isMember(last);
}

// A form that leads elsewhere may change this table too, as sitting down at another does. Loading this page
// again at once would cancel the way there.
let leavingUntil = 0;
addEventListener("submit", ({ defaultPrevented, target }) => {
  if (!defaultPrevented && target.method === "post") leavingUntil = performance.now() + TIME_TO_LEAVE;
});

export function reload() {
  isReloading = true;
  const wait = leavingUntil - performance.now();
  if (wait > 0) setTimeout(reload, wait);
  // Not `location.reload`, which would send again a form that this page had answered.
  else location.replace(pageAddress());
}

/** Asking for the table's page counts as looking at it, unless the address says otherwise. */
export const pageAddress = () => document.getElementById("play").action + (document.hidden ? "?away" : "");

if (["?away", "?talk", "?room"].includes(location.search)) history.replaceState(null, "", location.pathname);

let looking;

/** A newer release waits for the end of the hand, and for the reader to be doing nothing. */
export function catchUpWithRelease() {
  clearInterval(looking);
  const { release, status } = served.dataset;
  if (release === RELEASE || !(status === "over" || status === "waiting")) return;
  looking = setInterval(() => {
    if (isSheetOpen() || isTyping() || document.querySelector(".waiting details[open]")) return;
    clearInterval(looking);
    reload();
  }, LOOK_AGAIN);
}
