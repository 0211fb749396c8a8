// Choosing and rearranging the cards in my hand. The order is kept in this tab, and never sent to the server.

import { cardsIn, centreCard, field, nameOf, redraw, served } from "./board.js";
import { listed, whatIsLacking } from "./lacks.js";
import { button } from "./markup.js";
import { couldMeld, readWays } from "./melds.js";
import { recall, store } from "./storage.js";
import { announce, notify, say } from "./words.js";

export const MY_CARDS = "#hand button[data-card]";

const KEY = `order ${location.pathname}`;

let order = recall("sessionStorage", KEY); // { hand, cards }, once I have moved a card
let chosen = []; // the cards that I have tapped outside a draft

/** The cards in the order that I gave them. Any that arrived since go last. */
function inMyOrder(cards) {
  const placed = order?.hand === field(served, "hand") ? order.cards : [];
  return [...new Set([...placed.filter((card) => cards.includes(card)), ...cards])];
}

const held = () => inMyOrder(cardsIn(served.querySelector("#hand")));

export function arrangeHand(board) {
  const buttons = new Map([...board.querySelectorAll(MY_CARDS)].map((each) => [each.dataset.card, each]));
  const sorted = [...buttons.keys()];
  chosen = chosen.filter((card) => buttons.has(card));
  if (!buttons.size) return;
  for (const card of inMyOrder(sorted)) {
    const each = buttons.get(card);
    each.id = `card-${card}`; // so that the focus moves with it
    each.removeAttribute("aria-disabled");
    each.removeAttribute("tabindex");
    each.setAttribute("aria-pressed", chosen.includes(card));
    each.parentElement.append(each);
  }
  const name = board.querySelector(".nearest .who");
  name.classList.toggle("beside-arrows", chosen.length === 1);
  name.after(...tools(sorted));
}

/** Arrows that move the one chosen card, for someone who cannot drag it; or else Sort, once any has moved. */
function tools(sorted) {
  const arrow = (id, step, sign) =>
    button({ id, class: "sort", "data-step": step, "aria-label": say(id, { card: nameOf(chosen[0]) }) }, sign);
  if (chosen.length === 1 && sorted.length > 1) return [arrow("moveLeft", -1, "←"), arrow("moveRight", 1, "→")];
  return `${inMyOrder(sorted)}` === `${sorted}` ? [] : [button({ id: "sort", class: "sort", "data-action": "sort" }, say("sort"))];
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

/** Let go of the chosen cards, and return them. */
export const putDown = () => chosen.splice(0);

function setOrder(next) {
  store("sessionStorage", KEY, (order = next));
  redraw({ quick: true });
}

/** The card that shows next to this one. Past either end of the hand comes the other end. */
function beside(card, step) {
  const cards = cardsIn(document.getElementById("hand"));
  return cards[(cards.indexOf(card) + step + cards.length) % cards.length];
}

/** Cards that could share a meld stay chosen together. Any other replaces them. */
function tap(card) {
  if (chosen.includes(card)) chosen = chosen.filter((each) => each !== card);
  else chosen = couldMeld([...chosen, card]) ? [...chosen, card] : [card];
  notify(chosen.length ? aboutChosen() : "");
  redraw({ quick: true });
}

function aboutChosen() {
  const cards = listed(chosen);
  if (!served.querySelector("#hand[data-helps]")) return say("chosen", { cards });
  const melds = readWays(served.querySelector("#actions").dataset.ways).flat();
  const joinsCentre = melds.some((meld) => [centreCard(served), ...chosen].every((card) => meld.includes(card)));
  return joinsCentre ? say("joinsCentre", { cards }) : whatIsLacking(chosen);
}

document.addEventListener("click", ({ target }) => {
  const { card, edit, step, action } = target.closest(`${MY_CARDS}, .sort`)?.dataset ?? {};
  if (card && !edit) tap(card); // drafting.js handles taps in a draft
  if (step) moveCard(chosen[0], beside(chosen[0], Number(step)));
  if (action !== "sort") return;
  document.querySelector(MY_CARDS)?.focus({ preventScroll: true });
  sortHand();
  announce(say("sorted"));
});

document.addEventListener("keydown", (event) => {
  const card = event.target.closest?.(MY_CARDS)?.dataset.card;
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (event.key === "Escape" && putDown().length) {
    notify();
    redraw({ quick: true });
  }
  if (!card || !step || event.altKey || event.metaKey || event.ctrlKey) return;
  event.preventDefault();
  if (event.shiftKey) moveCard(card, beside(card, step));
  else document.getElementById(`card-${beside(card, step)}`).focus();
});
