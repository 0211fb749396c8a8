// While a sheet or the rules cover the table, a strip still shows my move, my clock or a call.

import { served } from "./board.js";
import { isSheetOpen } from "./sheets.js";
import { say } from "./words.js";

/** What is being asked of the reader, or nothing. */
export function summons() {
  if ("called" in served.dataset) return say(served.dataset.status === "over" ? "calledAgain" : "called");
  return served.dataset.status === "your-move" ? say("yourMove") : "";
}

export function showReminder() {
  const seconds = served.dataset.status === "your-move" && document.querySelector("#clock[data-seconds] b")?.textContent;
  const text = isSheetOpen() ? summons() + (seconds ? ` ${seconds}\u00a0s` : "") : "";
  for (const strip of document.querySelectorAll(".reminder")) {
    strip.textContent = text;
    strip.hidden = !text;
  }
}

// These events do not bubble, so they are caught on the way down.
for (const name of ["toggle", "close", "rules-opened"]) document.addEventListener(name, showReminder, true);
