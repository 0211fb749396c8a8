// Table talk: a line typed among friends, and the bubbles of what is said.

import { closeSheets } from "./sheets.js";
import { announce, notify, say } from "./words.js";

const form = document.getElementById("chat");
let sent = ""; // kept in the field until it comes back, so that a refusal loses nothing

const tidy = (text) => text.normalize().replace(/\s+/g, " ").trim();

/** `send` returns whether the line is on its way. */
export function listenForChat(send) {
  const field = form?.elements.text;
  field?.addEventListener("input", () => {
    const isTooLong = [...tidy(field.value)].length > field.dataset.longest;
    field.setCustomValidity(isTooLong ? field.dataset.tooLong : "");
  });
  form?.addEventListener("submit", (event) => {
    event.preventDefault();
    if (send(field.value)) sent = field.value;
    else notify(say("notSent"));
    closeSheets();
  });
}

export function showTalk({ position, name, text, mine }) {
  if (mine && sent && form.elements.text.value === sent) form.reset();
  const speaker = document.querySelector(`.plate[data-position="${position}"]`) ?? document.getElementById("watchers");
  if (!speaker) return;
  speaker.querySelector(".bubble")?.remove();
  const said = name ? `${name}: ${text}` : text;
  const bubble = Object.assign(document.createElement("p"), { className: "bubble", dir: "auto", textContent: said });
  speaker.append(bubble);
  announce(name ? said : `${speaker.querySelector("b").textContent}: ${text}`);
  setTimeout(() => bubble.remove(), 3500 + 50 * text.length);
}
