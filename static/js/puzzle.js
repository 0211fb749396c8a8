// The puzzle page. It uses the table's draft, but posts the move instead of sending it over a socket.

import { drawWith, redraw } from "./board.js";
import "./buttons.js";
import { layDraft } from "./drafting.js";
import "./dragging.js";
import { arrangeHand } from "./hand.js";
import { markKeys } from "./keys.js";
import { announce } from "./words.js";

const { outcome } = document.getElementById("play").dataset;

// Stop a move's submit event before it reaches buttons.js, so that the browser posts the form.
document.addEventListener("submit", (event) => event.submitter?.name === "do" && event.stopPropagation(), true);

drawWith(arrangeHand, layDraft, markKeys);
redraw();
announce(document.getElementById("said").textContent);
if (outcome) document.getElementById("right").focus({ preventScroll: true });
