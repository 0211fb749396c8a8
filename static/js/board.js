// The board on the page: what the server last sent, with the reader's own doings laid over it.

import { morph, parse } from "./morph.js";
import { glide } from "./motion.js";

export const table = () => document.getElementById("table");

/** The board as the server sent it. Nothing edits it. */
export let served = table().cloneNode(true);

let layers = [];

/** Each layer edits a copy of the served board, in this order, whenever it is drawn. */
export function drawWith(...edits) {
  layers = edits;
}

export function redraw(options) {
  const board = served.cloneNode(true);
  for (const layer of layers) layer(board);
  glide(() => morph(table(), board), options);
}

/** A push holds a whole board, or the regions that differ from the last one, or neither. */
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

/** The same for as long as the same thing is being decided. */
export const turnOf = ({ dataset }) => `${dataset.status} ${dataset.decision}`;
