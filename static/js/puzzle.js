// The puzzle page. It uses the table's draft, but posts the move instead of sending it over a socket.

import { drawWith, redraw } from "./board.js";
import "./buttons.js";
import { layDraft } from "./drafting.js";
import { markDragged } from "./dragging.js";
import { arrangeHand } from "./hand.js";
import { markKeys } from "./keys.js";
import { announce, notify, say, showNoticeOfPage } from "./words.js";

const form = document.getElementById("play");
let isAnswering = false;

/** Post the move, and open the page that shows its outcome. With no connection the draft stays as it is. */
async function answer(move) {
  if (isAnswering) return;
  isAnswering = true;
  const body = new URLSearchParams(new FormData(form));
  body.set("do", move);
  const sent = await fetch(form.action, { method: "POST", body, headers: { "X-Requested-With": "fetch" } }).catch(() => null);
  if (sent?.redirected) return location.replace(sent.url);
  isAnswering = false;
  const page = sent && new DOMParser().parseFromString(await sent.text(), "text/html");
  notify(page?.getElementById("said")?.textContent ?? say("notSent"));
}

// This catches a move before it reaches buttons.js, which would send it over a socket.
document.addEventListener(
  "submit",
  (event) => {
    if (event.submitter?.name !== "do") return;
    event.preventDefault();
    event.stopPropagation();
    answer(event.submitter.value);
  },
  true,
);

drawWith(arrangeHand, layDraft, markDragged, markKeys);
redraw();
announce(document.getElementById("said").textContent);
showNoticeOfPage();
if (form.dataset.outcome) document.getElementById("right").focus({ preventScroll: true });
