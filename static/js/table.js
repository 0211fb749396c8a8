// The live table: send the form over the socket, and show what comes back.

import { boardAfter, needsNewPage } from "./board.js";
import { listenForChat, showTalk } from "./talk.js";
import { windClock } from "./clock.js";
import { closeDraft, isDrafting, openDraft } from "./drafting.js";
import "./house-rules.js";
import { Live } from "./live.js";
import { morph } from "./morph.js";
import { glide } from "./motion.js";
import "./share.js";
import { closeSheets } from "./sheets.js";
import { allowSound, play } from "./sound.js";
import "./submitter.js";
import { guardTaps } from "./taps.js";
import { announce, announceNews, notify, say } from "./words.js";

const PASS_FOR_ME = 1100; // a beat long enough to see the card

const form = document.getElementById("play");
const table = () => document.getElementById("table");
const title = document.title;
const buttonsChanged = guardTaps('.actions .button:not([data-action="take"], [data-draft] *)');
const live = new Live(form.dataset.socket, { onMessage, onLost: stopWaiting });

let served = table().cloneNode(true); // the board as the server sent it, with no draft on it
let hinted = "";
let passing;

const turnOf = ({ dataset }) => `${dataset.status} ${dataset.decision}`;
const buttonsOf = (board) => [...board.querySelectorAll(".actions")].map((bar) => bar.textContent).join();

function onMessage(message) {
  const { refusal, hint, talk } = message;
  const next = boardAfter(message, served);
  if (next && needsNewPage(next, served)) return location.replace(location.pathname);
  if (next) show(next);
  if (talk) showTalk(talk);
  if (refusal) {
    stopWaiting();
    notify(refusal);
  }
  if (hint) {
    stopWaiting();
    if (hint.version !== Number(served.dataset.version)) return;
    hinted = hint.move;
    if (served.dataset.phase === "cambio") openDraft(served, "give", hinted);
    notify(hint.text, 30);
  }
}

function show(next) {
  const previous = served;
  const moved = turnOf(next) !== turnOf(previous);
  const newButtons = buttonsOf(next) !== buttonsOf(previous);
  const waiting = next.dataset.version === previous.dataset.version && table().dataset.sent;
  const hadFocus = table().contains(document.activeElement);
  served = next;
  if (moved) closeDraft();
  if (moved || newButtons) buttonsChanged();
  // A rematch on offer, or a hand that can be claimed, changes only the buttons.
  if (!moved && newButtons) announce(buttonsOf(next));
  redraw();
  if (waiting) table().dataset.sent = waiting;
  else stopWaiting();
  if (moved) {
    hinted = "";
    notify();
    announceNews();
    play(tuneFor(next, previous));
    beginTurn();
    if (hadFocus && !table().contains(document.activeElement)) document.getElementById("left")?.focus({ preventScroll: true });
    if (previous.dataset.status === "waiting") leaveWaitingRoom();
  }
  windClock(() => live.check());
}

function leaveWaitingRoom() {
  document.querySelectorAll("[data-while-waiting]").forEach((panel) => panel.remove());
  scrollTo(0, 0);
}

function redraw(options) {
  const spare = (element) => isDrafting() && element.hasAttribute("data-draft");
  glide(() => morph(table(), served.cloneNode(true), spare), options);
}

function beginTurn() {
  const mine = served.dataset.status === "your-move";
  document.title = mine && document.hidden ? `● ${say("yourMove")} · Manita` : title;
  if (mine && served.dataset.phase === "cambio" && !isDrafting()) openDraft(served, "give");
  clearTimeout(passing);
  if (served.querySelector("[data-pass-for-me]") && !document.hidden) {
    passing = setTimeout(() => isDrafting() || submit(form.querySelector('[data-action="pass"]')), PASS_FOR_ME);
  }
}

function tuneFor(next, previous) {
  if (next.dataset.status === "over") return next.querySelector(".won") ? "won" : "over";
  if (next.dataset.phase === "forced") return "force";
  return next.dataset.status === "your-move" && previous.dataset.status !== "your-move" ? "yours" : "card";
}

function submit(button) {
  const talking = button?.value.startsWith("say ");
  if (!button || (table().dataset.sent && !talking)) return;
  const { hand, number } = Object.fromEntries(new FormData(form));
  if (!live.send({ do: button.value, hand, number })) return notify(say("notSent"));
  closeSheets();
  if (talking) return;
  table().dataset.sent = button.value.split(" ")[0];
  button.classList.add("sent");
}

/** No answer is coming, or it was no: the buttons work again, and a draft is as it was left. */
function stopWaiting() {
  delete table().dataset.sent;
  document.querySelectorAll(".sent").forEach((button) => button.classList.remove("sent"));
}

function cancelDraft() {
  if (!isDrafting() || served.dataset.phase === "cambio" || table().dataset.sent) return;
  closeDraft();
  redraw({ quick: true });
  buttonsChanged();
}

form.addEventListener("submit", (event) => {
  const button = event.submitter;
  if (button?.hasAttribute("formaction")) return;
  event.preventDefault();
  if (button?.name !== "open") return submit(button);
  if (table().dataset.sent) return;
  closeDraft();
  redraw({ quick: true });
  notify();
  openDraft(served, button.value, hinted);
});

form.addEventListener("click", (event) => {
  const { target } = event;
  if (target.closest("#notice")) notify();
  if (target.closest('[data-action="cancel-draft"]')) {
    event.preventDefault(); // this very button is about to become Pass
    cancelDraft();
  }
  if (target.closest(".takeable")) form.querySelector('[data-action="take"]')?.click();
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && !document.querySelector("dialog[open]") && cancelDraft());
document.addEventListener("visibilitychange", beginTurn);

listenForChat((text) => live.send({ do: "chat", text }));

const offer = document.querySelector("[data-offer-in]");
if (offer) setTimeout(() => (offer.hidden = false), offer.dataset.offerIn * 1000);
if ("sound" in form.dataset) allowSound();
beginTurn();
