// A puzzle: the table's own draft, whose move is posted rather than sent over a socket.

import { drawWith, redraw } from "./board.js";
import "./buttons.js";
import { layDraft } from "./drafting.js";
import "./dragging.js";
import { arrangeHand } from "./hand.js";
import { markKeys } from "./keys.js";
import { announce } from "./words.js";

const { outcome } = document.getElementById("play").dataset;

// Captured, so that buttons.js hears only of the buttons that open a draft.
document.addEventListener("submit", (event) => event.submitter?.name === "do" && event.stopPropagation(), true);

drawWith(arrangeHand, layDraft, markKeys);
redraw();
announce(document.getElementById("said").textContent);
if (outcome) document.getElementById("right").focus({ preventScroll: true });
