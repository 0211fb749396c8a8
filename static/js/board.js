// The board on the page: what the server last sent, with the reader's local changes (the order of their hand,
// a draft, a move just sent) laid over it.

import { fitNews } from "./fit-news.js";
import { morph, parse } from "./morph.js";
import { glide } from "./motion.js";

export const table = () => document.getElementById("table");

/** The board as the server sent it. Nothing edits it. */
export let served = table().cloneNode(true);

let layers = [];

/** Set the layers. On each redraw they edit a copy of the served board, in this order. */
export function drawWith(...edits) {
  layers = edits;
}

export function redraw(options) {
  const board = served.cloneNode(true);
  for (const layer of layers) layer(board);
  glide(() => {
    morph(table(), board);
    fitNews();
  }, options);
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
export const field = (board, name) => Number(board.querySelector(`#turn [name="${name}"]`)?.value ?? -1);

/** A key that stays the same for as long as the same decision is being made. */
export const turnOf = ({ dataset }) => `${dataset.status} ${dataset.decision}`;
