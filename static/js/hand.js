// Rearranging my hand by taps and keys. The order is kept in this tab, and never sent to the server.

import { cardsIn, field, redraw, served, table } from "./board.js";
import { recall, store } from "./storage.js";
import { announce, notify, say } from "./words.js";

export const MY_CARDS = "#hand button[data-card]";

const KEY = `order ${location.pathname}`;

let order = recall("sessionStorage", KEY); // { hand, cards }, once I have moved a card
let lifted = null; // the card that was tapped, until a second tap says where it goes

/** The cards in the order that I gave them. Any that arrived since go last. */
function inMyOrder(cards) {
  const placed = order?.hand === field(served, "hand") ? order.cards : [];
  return [...new Set([...placed.filter((card) => cards.includes(card)), ...cards])];
}

const held = () => inMyOrder(cardsIn(served.querySelector("#hand")));

export function arrangeHand(board) {
  const buttons = new Map([...board.querySelectorAll(MY_CARDS)].map((button) => [button.dataset.card, button]));
  const sorted = [...buttons.keys()];
  if (!buttons.has(lifted)) lifted = null;
  for (const card of inMyOrder(sorted)) {
    const button = buttons.get(card);
    button.id = `card-${card}`; // so that the focus moves with it
    button.removeAttribute("aria-disabled");
    button.removeAttribute("tabindex");
    button.setAttribute("aria-pressed", card === lifted);
    button.parentElement.append(button);
  }
  if (`${inMyOrder(sorted)}` !== `${sorted}`) board.querySelector(".nearest .who").after(sortButton());
}

function sortButton() {
  const button = Object.assign(document.createElement("button"), { id: "sort", type: "button", className: "sort" });
  button.dataset.action = "sort";
  button.append(say("sort"));
  return button;
}

/** Put a card where another is. Those between them close up. */
export function moveCard(card, target) {
  const cards = held();
  const place = cards.indexOf(target);
  if (place < 0 || !cards.includes(card) || card === target) return redraw({ quick: true });
  cards.splice(cards.indexOf(card), 1);
  cards.splice(place, 0, card);
  setOrder({ hand: field(served, "hand"), cards });
  announce(say("placed", { card: nameOf(card), place: place + 1, count: cards.length }));
}

export function sortHand() {
  setOrder(null);
}

export function putDown() {
  if (lifted) notify();
  lifted = null;
}

function setOrder(next) {
  putDown();
  store("sessionStorage", KEY, (order = next));
  redraw({ quick: true });
}

const nameOf = (card) => served.querySelector(`#hand [data-card="${card}"]`).dataset.name;

function tap(card) {
  if (lifted && lifted !== card) return moveCard(lifted, card);
  lifted = lifted ? null : card;
  notify(lifted ? say("lifted", { card: nameOf(card) }) : "");
  redraw({ quick: true });
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest(MY_CARDS);
  if (button && !button.dataset.edit) tap(button.dataset.card); // drafting.js handles taps in a draft
  if (!target.closest('[data-action="sort"]')) return;
  sortHand();
  announce(say("sorted"));
  table().querySelector(MY_CARDS).focus({ preventScroll: true });
});

document.addEventListener("keydown", (event) => {
  const card = event.target.closest?.(MY_CARDS)?.dataset.card;
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (event.key === "Escape" && lifted) tap(lifted);
  if (!card || !step || event.altKey || event.metaKey || event.ctrlKey) return;
  event.preventDefault();
  const cards = held();
  const neighbour = cards[cards.indexOf(card) + step];
  if (event.shiftKey) moveCard(card, neighbour);
  document.getElementById(`card-${event.shiftKey ? card : neighbour}`)?.focus();
});
