// Keyboard shortcuts for pass, take and confirm. The initials are the same in Spanish.

import { redraw } from "./board.js";
import { isSheetOpen } from "./sheets.js";
import { recall, store } from "./storage.js";
import { isTyping } from "./typing.js";

const KEYS = { pass: "P", "pass-ahead": "P", take: "T", confirm: "C" };
const SENTENCE_GAP = 1000;

// Speech input can set off single keys, so each device can switch them off.
const choice = document.getElementById("use-keys");
choice.checked = recall("localStorage", "keys") ?? true;
choice.addEventListener("change", () => {
  store("localStorage", "keys", choice.checked);
  redraw();
});

export function markKeys(board) {
  if (!choice.checked) return;
  for (const [action, key] of Object.entries(KEYS)) {
    board.querySelector(`[data-action="${action}"]`)?.setAttribute("aria-keyshortcuts", key);
  }
}

let typedAt = -Infinity;

document.addEventListener("keydown", (event) => {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  // A letter in the middle of a sentence is no shortcut, even if the field that it was meant for has gone.
  const isInSentence = event.timeStamp < typedAt + SENTENCE_GAP;
  const isLetter = /^\p{L}$/u.test(event.key);
  if (isLetter && (isInSentence || isTyping() || !Object.values(KEYS).includes(event.key.toUpperCase()))) typedAt = event.timeStamp;
  if (isInSentence || isTyping() || isSheetOpen()) return;
  const buttons = [...document.querySelectorAll("#table [aria-keyshortcuts]")];
  // Click the button, so that the guards against mistaken taps apply to keys too.
  buttons.find((button) => button.getAttribute("aria-keyshortcuts") === event.key?.toUpperCase())?.click();
});
