// Dragging a card by finger, pen or mouse, and showing where it can land. landings.js knows those places.

import { afterRedraw, redraw, table } from "./board.js";
import { landingsOf, sayWhyNot } from "./landings.js";
import { make } from "./markup.js";
import { play } from "./sound.js";

const DRAGGABLE = "#hand button[data-card], [data-draft] button[data-card], #centre [data-card]";
const BEGINS_AT = 8; // pixels from where the card was touched
const STILL_A_TAP = 22; // a finger that slides no further than this was only unsteady

const outlines = make("div", { id: "landings", "aria-hidden": true });

let drag = null;
let wasDragged = false;

// Looked up each time, since a push may redraw the table in the middle of a drag.
const find = (root) => [...root.querySelectorAll(DRAGGABLE)].find((each) => each.dataset.card === drag.card);
const contains = ({ left, right, top, bottom }, { x, y }) => left <= x && x <= right && top <= y && y <= bottom;
const landingAt = (point) => drag.landings.find(({ box }) => contains(box, point));
const clamp = (value, most) => Math.max(0, Math.min(value, most));

export const isDragging = () => drag !== null;

export function markDragged(board) {
  if (drag?.landings) find(board)?.classList.add("dragged");
}

/** Measure the table, so that following the finger need not. */
function lift() {
  const element = find(table());
  if (!element) return release(); // the card has gone: it was someone else's move
  element.classList.add("dragged");
  element.style.transform = "none";
  for (const trip of element.getAnimations({ subtree: true })) trip.finish(); // it may still be on its way here
  drag.element = element;
  drag.home = element.getBoundingClientRect();
  const { width, height } = element.firstElementChild.getBoundingClientRect();
  drag.room = { x: document.documentElement.clientWidth - width, y: innerHeight - height };
  drag.landings = landingsOf(element).map((landing) => ({ ...landing, outline: outlineOf(landing) }));
  outlines.replaceChildren(...drag.landings.map(({ outline }) => outline));
  document.body.append(outlines);
  follow();
}

function outlineOf({ box: { left, top, right, bottom }, label }) {
  const outline = make("div", { class: "landing" }, label ? make("b", {}, label) : "");
  Object.assign(outline.style, { left: `${left}px`, top: `${top}px`, width: `${right - left}px`, height: `${bottom - top}px` });
  return outline;
}

/** The card stays inside the window, or the page would grow and scroll. */
function follow() {
  const { element, point, grip, home, room, landings } = drag;
  const [x, y] = [clamp(point.x - grip.x, room.x) - home.x, clamp(point.y - grip.y, room.y) - home.y];
  element.style.transform = `translate(${x}px, ${y}px)`;
  const beneath = landingAt(point);
  for (const landing of landings) landing.outline.classList.toggle("beneath", landing === beneath);
}

function release() {
  drag = null;
  outlines.remove();
}

function putBack() {
  const hadBegun = drag?.landings;
  release();
  if (hadBegun) redraw({ quick: true });
}

document.addEventListener("pointerdown", (event) => {
  if (!event.isPrimary) return;
  putBack();
  wasDragged = false;
  const element = event.button === 0 && event.target.closest(DRAGGABLE);
  if (!element) return;
  const [start, { x, y }] = [{ x: event.clientX, y: event.clientY }, element.getBoundingClientRect()];
  drag = { card: element.dataset.card, pointer: event.pointerId, start, grip: { x: start.x - x, y: start.y - y }, furthest: 0 };
});

document.addEventListener("pointermove", ({ pointerId, clientX: x, clientY: y }) => {
  if (drag?.pointer !== pointerId) return;
  drag.point = { x, y };
  drag.furthest = Math.max(drag.furthest, Math.hypot(x - drag.start.x, y - drag.start.y));
  if (drag.landings) return follow();
  wasDragged = drag.furthest > BEGINS_AT;
  if (wasDragged) lift();
});

document.addEventListener("pointerup", ({ pointerId, clientX: x, clientY: y }) => {
  if (drag?.pointer !== pointerId) return;
  if (!drag.landings) return release();
  const { element, furthest, home } = drag;
  const landing = furthest > STILL_A_TAP && landingAt({ x, y });
  if (landing) {
    release();
    play("card");
    return landing.land({ x, y }, home);
  }
  putBack();
  if (furthest > STILL_A_TAP) sayWhyNot(element);
  else element.click();
});

document.addEventListener("pointercancel", ({ pointerId }) => drag?.pointer === pointerId && putBack());
for (const name of ["blur", "contextmenu"]) addEventListener(name, putBack);
addEventListener("keydown", ({ key }) => key === "Escape" && putBack());

// Chrome would take a quick drag for a fling, though nothing scrolls, and spend the next tap on stopping it.
const keepStill = (event) => drag?.landings && event.cancelable && event.preventDefault();
document.getElementById("play").addEventListener("touchmove", keepStill, { passive: false });

// A mouse ends its drag with a click, which must not also choose a card.
addEventListener("click", (event) => wasDragged && event.detail > 0 && event.stopImmediatePropagation(), true);

const measureAgain = () => drag?.landings && lift();
afterRedraw(measureAgain);
for (const name of ["scroll", "resize"]) addEventListener(name, measureAgain);
