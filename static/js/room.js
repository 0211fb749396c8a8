// What surrounds a room's board and is not pushed: its people, their day's deals, and the invitation.
// They are fetched again whenever they are in sight and may have changed.

import { served } from "./board.js";
import { fetchPage, morph } from "./morph.js";

const WHILE_IN_SIGHT = 30000;
const AFTER_A_PUSH = 400; // so that several pushes cost one request

const button = document.getElementById("room-button");
const isWaiting = () => served.dataset.status === "waiting";
let timer;

export function showRoom(next, previous) {
  for (const fact of ["inviting", "alone"]) document.body.classList.toggle(fact, fact in next.dataset);
  if (!button) return;
  showWatching();
  const people = (board) => [...board.querySelectorAll(".who, #watchers, [data-note], #result h2")].map((part) => part.textContent).join();
  if (people(next) !== people(previous)) refreshIn(AFTER_A_PUSH);
}

function showWatching() {
  const count = button.querySelector(".count");
  count.lastElementChild.textContent = served.dataset.watching;
  count.hidden = served.dataset.watching === "0";
}

function refreshIn(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(refresh, milliseconds);
}

async function refresh() {
  if (document.hidden || !(button.open || isWaiting())) return;
  refreshIn(WHILE_IN_SIGHT);
  const page = await fetchPage(`${document.getElementById("play").action}?away&room`).catch(() => null);
  for (const id of isWaiting() ? ["room-panel", "invite"] : ["room-panel"]) {
    const [shown, fetched] = [document, page].map((root) => root?.getElementById(id));
    // A page from another stage has its invitation in another place.
    if (shown && fetched && page.body.classList.contains("waiting-page") === isWaiting()) morph(shown, fetched);
  }
}

if (button) {
  showWatching();
  refreshIn(WHILE_IN_SIGHT);
  button.addEventListener("toggle", refresh);
  document.addEventListener("visibilitychange", refresh);
  addEventListener("pageshow", ({ persisted }) => persisted && refresh());
}
