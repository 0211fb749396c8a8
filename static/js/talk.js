// Table talk: a line typed among friends, and the bubbles of what is said.

import { tell } from "./sending.js";
import { closeSheets } from "./sheets.js";
import { recall, store } from "./storage.js";
import { announce } from "./words.js";

const form = document.getElementById("chat");
const field = form?.elements.text;
// The line last sent; it stays in the field until the server echoes it, so a refusal loses nothing.
let sent = "";

const tidy = (text) => text.normalize().replace(/\s+/g, " ").trim();

/** Save the text in the chat field. Call this before the page reloads itself. */
export function keepUnsentLine() {
  if (field?.value) store("sessionStorage", "unsent", field.value);
}

if (form) {
  field.value ||= recall("sessionStorage", "unsent") ?? "";
  store("sessionStorage", "unsent", null);
  field.addEventListener("input", () => {
    const isTooLong = [...tidy(field.value)].length > field.dataset.longest;
    field.setCustomValidity(isTooLong ? field.dataset.tooLong : "");
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (tell({ do: "chat", text: field.value })) sent = field.value;
    closeSheets();
  });
}

export function showTalk({ position, name, text, mine }) {
  if (mine && sent && field.value === sent) form.reset();
  const speaker = document.querySelector(`.plate[data-position="${position}"]`) ?? document.getElementById("watchers");
  if (!speaker) return;
  speaker.querySelector(".bubble")?.remove();
  const said = name ? `${name}: ${text}` : text;
  const bubble = Object.assign(document.createElement("p"), { className: "bubble", dir: "auto", textContent: said });
  speaker.append(bubble);
  announce(name ? said : `${speaker.querySelector("b").textContent}: ${text}`);
  setTimeout(() => bubble.remove(), 3500 + 50 * text.length);
}
