// Sending the table's form over the socket, one thing at a time, and showing that it is on its way.

import { field, served, table } from "./board.js";
import { Live } from "./live.js";
import { notify, say } from "./words.js";

let live;
let sent = ""; // the value of the button whose answer is awaited
let doneAt = Infinity; // the version that shows the answer, once the server has named it

const form = document.getElementById("play");

export function connect(onMessage) {
  live = new Live(form.dataset.socket, { onMessage, onLost: stopWaiting, isAway });
  document.getElementById("rules").addEventListener("close", tellAttention);
  document.addEventListener("rules-opened", tellAttention);
}

/** Reading the rules counts as being away only where a stranger could be dealt in unasked. */
function isAway() {
  const mayBeDealtIn = "strangers" in form.dataset && !served.dataset.status.endsWith("-move");
  return document.hidden || (mayBeDealtIn && document.querySelector("dialog[open]") !== null);
}

export const tellAttention = () => live.tellAttention();
export const isConnected = () => live.isUp;
export const isWaiting = () => sent !== "";
export const check = () => live.check();

/** For what its sender will try again. Returns whether it is on its way. */
export const send = (fields) => Boolean(live?.isUp) && live.send(fields);

/** Have the server read my preferences again. With no socket, the next one will. */
export const sync = () => live.send({ do: "sync" });

/** For what needs no answer. Returns whether it is on its way. */
export function tell(fields) {
  const isSent = live.send(fields);
  if (!isSent) notify(say("notSent"));
  return isSent;
}

export function submit(value) {
  if (isWaiting()) return;
  const fields = { do: value, hand: `${field(served, "hand")}`, number: `${field(served, "number")}`, receipt: "" };
  if (served.querySelector('[name="keeps_score"]')) fields.keeps_score = "";
  if (!tell(fields)) return;
  sent = value;
  markSent(table());
}

/** Other people's pushes may come before my answer, and my receipt before the board that it names. */
export function noteReceipt(version = doneAt) {
  if (isWaiting()) doneAt = version;
  if (Number(served.dataset.version) >= doneAt) stopWaiting();
}

/** The buttons work again, and a draft is as it was left. */
export function stopWaiting() {
  [sent, doneAt] = ["", Infinity];
  delete table().dataset.sent;
  document.querySelectorAll(".sent").forEach((button) => button.classList.remove("sent"));
}

export function markSent(board) {
  if (!isWaiting()) return;
  board.dataset.sent = sent.split(" ")[0];
  board.querySelector(`[name="do"][value="${sent}"]`)?.classList.add("sent");
}
