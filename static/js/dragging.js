// Dragging a card to another place in my hand.

import { moveCard, MY_CARDS } from "./hand.js";

const DRAG_THRESHOLD = 12; // pixels that a tap may move before it becomes a drag

let drag = null;
let justDropped = false;

// Looked up each time, since a push may redraw the hand in the middle of a drag.
const buttonOf = (card) => document.querySelector(`#hand [data-card="${card}"]`);

/** The card nearest to the pointer, unless that is far from the hand. */
function cardAt({ clientX, clientY }) {
  const places = [...document.querySelectorAll(MY_CARDS)].map((button) => {
    const { x, y, width, height } = button.getBoundingClientRect();
    return { card: button.dataset.card, away: Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY) / height };
  });
  return places.filter(({ away }) => away < 1.5).sort((a, b) => a.away - b.away)[0]?.card;
}

document.addEventListener("pointerdown", (event) => {
  if (!event.isPrimary) return;
  const card = event.button === 0 && event.target.closest(MY_CARDS)?.dataset.card;
  drag = card ? { card, x: event.clientX, y: event.clientY, hasBegun: false } : null;
});

document.addEventListener("pointermove", (event) => {
  const button = drag && event.isPrimary && buttonOf(drag.card);
  if (!button) return;
  const [x, y] = [event.clientX - drag.x, event.clientY - drag.y];
  drag.hasBegun ||= Math.hypot(x, y) > DRAG_THRESHOLD;
  if (!drag.hasBegun) return;
  button.classList.add("dragged");
  button.firstElementChild.style.transform = `translate(${x}px, ${y}px)`;
});

function drop(event) {
  if (!drag || !event.isPrimary) return;
  const { card, hasBegun } = drag;
  drag = null;
  if (!hasBegun) return;
  moveCard(card, event.type === "pointerup" ? cardAt(event) : card);
  justDropped = true;
  setTimeout(() => (justDropped = false));
}

document.addEventListener("pointerup", drop);
document.addEventListener("pointercancel", drop);

// A mouse ends its drag with a click, which must not choose the card.
addEventListener("click", (event) => justDropped && event.stopPropagation(), true);
