// What a tap on the table's form does.

import "./answers.js";
import { centreCard, redraw, served } from "./board.js";
import { closeDraft, isDrafting, openDraft } from "./drafting.js";
import { isDragging } from "./dragging.js";
import { isWaiting, submit, tell } from "./sending.js";
import { closeSheets, isSheetOpen } from "./sheets.js";
import "./submitter.js";
import { guardTaps } from "./taps.js";
import { notify } from "./words.js";

const form = document.getElementById("play");

export const buttonsChanged = guardTaps('.actions .button:not([data-action="take"], [data-draft] *)');

/**
 * A key for what the buttons do now. "Pass ahead" counts as "pass", so that a tap on it still counts when
 * another player's move brings the same card nearer.
 */
export function meaningOfButtons(board) {
  const values = [...board.querySelectorAll('.actions [name="do"]')].map(({ value }) => value.replace("pass-ahead", "pass"));
  return `${centreCard(board)} ${values}`;
}

function cancelDraft() {
  if (!isDrafting() || served.dataset.phase === "cambio" || isWaiting()) return;
  closeDraft();
  redraw({ quick: true });
  buttonsChanged();
}

form.addEventListener("submit", (event) => {
  const button = event.submitter;
  if (button?.hasAttribute("formaction")) return;
  event.preventDefault();
  if (!button) return;
  if (!button.closest(".in-room #talk")) closeSheets(); // a room's talk stays open, to be read
  if (button.value.startsWith("say ")) return tell({ do: button.value });
  if (button.name !== "open") return submit(button.value);
  if (isWaiting()) return;
  notify();
  openDraft(button.value);
});

form.addEventListener("click", (event) => {
  const { target } = event;
  if (target.closest("#notice")) notify();
  if (target.closest('[data-action="cancel-draft"]')) {
    event.preventDefault(); // this very button is about to become Pass
    cancelDraft();
  }
});

// Listen in the capture phase, to see an open sheet or a held card before this same key ends that.
addEventListener("keydown", ({ key }) => key === "Escape" && !isSheetOpen() && !isDragging() && cancelDraft(), true);
