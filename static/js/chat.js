// Typing in a room's talk. A line waits in the outbox until the server has answered it, so none is lost.

import { send } from "./sending.js";
import { recall, store } from "./storage.js";
import { announce } from "./words.js";

const SEND_AGAIN = 2500; // the server keeps a line only once, by its key

const form = document.getElementById("chat");
const field = form?.elements.text;
const sheet = document.getElementById("talk");
const refused = document.getElementById("talk-refused");
const STORED = `unsent ${location.pathname}`;

let outbox = [];
let timer;

const tidy = (text) => text.normalize().replace(/\s+/g, " ").trim();

/** One at a time, so that they are said in order. */
function sendFirst() {
  clearTimeout(timer);
  showOutbox();
  if (!outbox.length) return;
  send({ do: "chat", ...outbox[0] });
  timer = setTimeout(sendFirst, SEND_AGAIN);
}

function showOutbox() {
  const list = document.getElementById("outbox");
  const items = outbox.map(({ text }) => Object.assign(document.createElement("li"), { dir: "auto", textContent: text }));
  for (const item of items) item.dataset.label = list.dataset.label;
  list.replaceChildren(...items);
}

/** Returns whether the message was for the sheet of talk, which then shows any refusal itself. */
export function answerLine({ answered, refusal }) {
  if (!form || !(answered || (refusal && sheet.open))) return false;
  if (refusal) showRefusal(refusal);
  if (answered && answered === outbox[0]?.key) {
    // After a refusal, all that has not been said goes back into the field.
    const unsaid = outbox.splice(0, refusal ? Infinity : 1).map(({ text }) => text);
    if (refusal) field.value = [...unsaid, field.value].join(" ").trimStart();
    sendFirst();
  }
  return sheet.open;
}

function showRefusal(text) {
  refused.textContent = text;
  refused.hidden = !text;
  if (text) announce(text);
}

if (form) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    field.focus(); // the next letters belong here, even if it was the button that sent this
    const text = tidy(field.value);
    if ([...text.replace(/\p{M}/gu, "")].length > field.dataset.longest) return showRefusal(field.dataset.tooLong);
    showRefusal("");
    field.value = "";
    if (!text) return;
    outbox.push({ text: text.slice(0, 1000), key: Math.random().toString(36).slice(2) });
    if (outbox.length === 1) sendFirst();
    else showOutbox();
    sheet.querySelector(".lines").scrollTop = 0; // its end, since it is laid out from the bottom
  });

  // The page may load again in mid-sentence. The next key must then land here, and not on a card.
  addEventListener("pagehide", () => store("sessionStorage", STORED, { outbox, typed: field.value, isOpen: sheet.open && document.activeElement === field }));
  const kept = recall("sessionStorage", STORED);
  store("sessionStorage", STORED, null);
  if (kept) {
    outbox = kept.outbox;
    field.value ||= kept.typed;
    sheet.open ||= kept.isOpen;
    if (kept.isOpen) field.focus();
    setTimeout(sendFirst); // once the socket exists
  }
}
