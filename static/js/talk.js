// Hearing table talk. A room has a list that can be read back, with a count of what is unread.

import { clearBubbles, showBubble } from "./bubbles.js";
import { parse } from "./morph.js";
import { send } from "./sending.js";
import { dayAndHourOf } from "./times.js";
import { announce } from "./words.js";

const MOST_CAUGHT_UP = 3; // of the lines that came together, how many are also shown as bubbles

const sheet = document.getElementById("talk");
const list = document.getElementById("lines");

let readTo = Number(list?.dataset.readTo);
let isReadStored = true;

const idOf = (line) => Number(line?.dataset.line ?? 0);
const unread = () => [...list.children].filter((line) => idOf(line) > readTo && !("mine" in line.dataset));
const partsOf = (line) => ["b", "p"].map((tag) => line.querySelector(tag).textContent);

export function hear({ talk, lines, read }) {
  if (talk && !list) hearPhrase(talk);
  if (read !== undefined) {
    isReadStored = read >= readTo;
    readTo = Math.max(read, readTo);
  }
  if (lines && list) showLines(lines); // a page whose table has just become a room is about to reload
}

function hearPhrase({ position, name, text }) {
  const speaker = name ?? document.querySelector(`.plate[data-position="${position}"] .who b`)?.textContent ?? "";
  showBubble(speaker, text);
  announce(`${speaker}: ${text}`);
}

/** The server sends the whole list in order: the markup of each new line, and the id of each that we have. */
function showLines(lines) {
  const latest = idOf(list.lastElementChild);
  const shown = new Map([...list.children].map((line) => [idOf(line), line]));
  const keepPlace = notePlace();
  list.replaceChildren(...lines.map((line) => shown.get(line) ?? parse(line)));
  readTo = Math.min(readTo, idOf(list.lastElementChild)); // after a backup is restored, later ids are used again
  const fresh = [...list.children].filter((line) => idOf(line) > latest).slice(-MOST_CAUGHT_UP);
  if (fresh.length) announce(fresh.map((line) => partsOf(line).join(": ")).join(". "));
  if (!sheet.open) fresh.forEach((line) => showBubble(...partsOf(line)));
  showTimes();
  keepPlace();
  showUnread();
}

/** Returns a function that puts back the line being read. Safari does not anchor scrolling itself. */
function notePlace() {
  const box = list.closest(".lines");
  const topOf = (line) => line.getBoundingClientRect().top;
  const isAtEnd = box.scrollTop > -1; // it is laid out from the bottom, and there it follows the talk
  const inSight = isAtEnd ? [] : [...list.children].filter((line) => topOf(line) >= topOf(box));
  const tops = new Map(inSight.map((line) => [line, topOf(line)]));
  return () => {
    const kept = inSight.find((line) => line.isConnected);
    if (kept) box.scrollTop += topOf(kept) - tops.get(kept);
  };
}

function showTimes() {
  for (const time of list.querySelectorAll("time")) time.textContent = dayAndHourOf(time.dateTime);
}

function showUnread() {
  if (sheet.open && !document.hidden && unread().length) [readTo, isReadStored] = [idOf(list.lastElementChild), false];
  isReadStored ||= send({ do: `read ${readTo}` });
  const count = sheet.querySelector(".count");
  count.dataset.unread = count.lastElementChild.textContent = unread().length;
  count.hidden = !unread().length;
}

if (list) {
  showTimes();
  if (unread().length && !sheet.open) showBubble(...partsOf(unread().pop()));
  sheet.addEventListener("toggle", () => {
    if (sheet.open) clearBubbles();
    showUnread();
  });
  document.addEventListener("visibilitychange", showUnread);
  document.addEventListener("change", ({ target }) => {
    if (target.name === "table_talk") document.getElementById("muted").hidden = target.checked;
  });
}
