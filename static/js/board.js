// From a push to the board that it describes.

import { parse } from "./morph.js";

/** A push holds a whole board, or the regions that differ from the last one, or neither. */
export function boardAfter({ html, facts, regions }, last) {
  if (html) return parse(html);
  if (!regions) return null;
  const board = last.cloneNode(true);
  for (const name of Object.keys(board.dataset)) delete board.dataset[name];
  for (const [name, value] of Object.entries(facts)) board.setAttribute(`data-${name}`, value);
  for (const region of regions.map(parse)) board.querySelector(`#${region.id}`).replaceWith(region);
  return board;
}

/** What surrounds the board is not pushed: the waiting room, a player's menu, the scripts. */
export function needsNewPage({ dataset: next }, { dataset: last }) {
  const isBetweenHands = next.status === "over" || next.status === "waiting";
  return (
    (next.status === "waiting" && last.status !== "waiting") ||
    !next.me !== !last.me ||
    (isBetweenHands && next.release !== RELEASE)
  );
}

const RELEASE = document.getElementById("table").dataset.release;
