// The live table: show what the server sends.

import { turnChanged } from "./answers.js";
import { adopt, boardIn, drawWith, redraw, restoreFocus, served, turnOf } from "./board.js";
import { buttonsChanged, meaningOfButtons } from "./buttons.js";
import { answerLine } from "./chat.js";
import { showClock, windClock } from "./clock.js";
import { closeDraft, isDrafting, layDraft, openDraft, setHint } from "./drafting.js";
import { markDragged } from "./dragging.js";
import { arrangeHand, sortHand } from "./hand.js";
import { markKeys } from "./keys.js";
import { dealOnArrival } from "./moments.js";
import { tellNews } from "./news.js";
import "./others.js";
import { considerPassing, offerToPass } from "./pass-for-me.js";
import "./preferences.js";
import { catchUpWithRelease, isReloading, needsNewPage, reload } from "./reloading.js";
import { showReminder } from "./reminder.js";
import { showRoom } from "./room.js";
import { check, connect, markSent, noteReceipt, stopWaiting, sync, tellAttention } from "./sending.js";
import "./share.js";
import { showHostControls } from "./table-rules.js";
import { hear } from "./talk.js";
import { leaveWaitingRoom } from "./waiting-room.js";
import { notify, showNoticeOfPage } from "./words.js";

function onMessage(message) {
  if (isReloading) return;
  const { refusal, hint, receipt } = message;
  const next = boardIn(message);
  if (next && needsNewPage(next)) return reload();
  if (next) show(next);
  hear(message);
  if (refusal || hint) stopWaiting();
  if (!answerLine(message) && refusal) notify(refusal);
  if (hint?.version === Number(served.dataset.version)) showHint(hint);
  noteReceipt(receipt);
}

function show(next) {
  const previous = served;
  const moved = turnOf(next) !== turnOf(previous);
  const hasNewButtons = meaningOfButtons(next) !== meaningOfButtons(previous) || (moved && isDrafting());
  adopt(next);
  if (moved) {
    // What I sent on my own move has been answered, or else it is too late.
    if (previous.dataset.status === "your-move") stopWaiting();
    if (previous.dataset.status === "waiting") leaveWaitingRoom();
    notify();
    setHint("");
    closeDraft();
  }
  draw();
  if (hasNewButtons) buttonsChanged();
  if (moved) turnChanged();
  showHostControls(next, previous);
  showRoom(next, previous);
  tellAttention();
  tellNews(next, previous);
  if (moved && next.dataset.status === "over") restoreFocus(); // single keys play a hand with the focus nowhere
  catchUpWithRelease();
}

function draw() {
  const { status, phase } = served.dataset;
  windClock(served, check);
  if (status === "your-move" && phase === "cambio" && !isDrafting()) openDraft("give");
  else redraw();
  showReminder();
  considerPassing();
}

function showHint({ move, text }) {
  setHint(move);
  if (served.dataset.phase === "cambio") openDraft("give");
  notify(text, 30);
}

document.addEventListener("change", ({ target }) => target.name === "sort" && sortHand());
for (const name of ["saved", "filled"]) document.addEventListener(name, ({ target }) => target.matches(".preferences") && sync());

drawWith(arrangeHand, layDraft, offerToPass, markDragged, markKeys, markSent, showClock);
connect(onMessage);
draw();
dealOnArrival(served);
showNoticeOfPage();
