// The board on the page: what the server last sent, with the reader's local changes (the order of their hand,
// a draft, a move just sent) laid over it.

import { fitNews } from "./fit-news.js";
import { DECK } from "./melds.js";
import { morph, parse } from "./morph.js";
import { glide } from "./motion.js";

export const table = () => document.getElementById("table");

/** The board as the server sent it. Nothing edits it. */
export let served = table().cloneNode(true);

// Where the keyboard's focus goes when its control has gone, in order.
const FOCUS = ["#headline", "[data-draft] [data-card]", "#left", ".actions .button"];

let layers = [];
const followers = [];

/** Set the layers. On each redraw they edit a copy of the served board, in this order. */
export function drawWith(...edits) {
  layers = edits;
}

/** Have a function called after each redraw, before any card is animated. */
export const afterRedraw = (follower) => followers.push(follower);

export function redraw(options) {
  const focused = table().contains(document.activeElement) && document.activeElement;
  const board = served.cloneNode(true);
  for (const layer of layers) layer(board);
  glide(() => {
    morph(table(), board);
    fitNews();
    for (const follower of followers) follower();
  }, options);
  if (focused) restoreFocus(focused.id);
}

/** Call when the focus may have been lost. It goes back to the element with that id, if there still is one. */
export function restoreFocus(id) {
  if (document.activeElement !== document.body) return;
  const places = [document.getElementById(id), ...FOCUS.map((selector) => table().querySelector(selector))];
  places.find(Boolean)?.focus({ preventScroll: true });
}

/** The new board from a push that holds a whole board or its changed regions. Null if it holds neither. */
export function boardIn({ html, facts, regions }) {
  if (html) return parse(html);
  if (!regions) return null;
  const board = served.cloneNode(true);
  for (const name of Object.keys(board.dataset)) delete board.dataset[name];
  for (const [name, value] of Object.entries(facts)) board.setAttribute(`data-${name}`, value);
  for (const region of regions.map(parse)) board.querySelector(`#${region.id}`).replaceWith(region);
  return board;
}

export function adopt(board) {
  served = board;
}

export const cardsIn = (root) => [...root.querySelectorAll("[data-card]")].map((card) => card.dataset.card);
export const centreCard = (board) => board.querySelector("#centre [data-card]")?.dataset.card;
export const field = (board, name) => Number(board.querySelector(`#turn [name="${name}"]`)?.value ?? -1);

/** A key that stays the same for as long as the same decision is being made. */
export const turnOf = ({ dataset }) => `${dataset.status} ${dataset.decision}`;

/** A card's name within a sentence, in the reader's language and for their faces: "the 5 of copas". */
export function nameOf(card) {
  const { numbers, suits } = served.querySelector("#names").dataset;
  const [names, place] = [numbers.split("|"), DECK.indexOf(card)];
  return names[place % names.length].replace("{suit}", suits.split("|")[Math.floor(place / names.length)]);
}
