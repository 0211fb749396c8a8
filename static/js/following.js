// Taking an entrant to their table: once for each hand, so that they can still go and read the standings.

import { recall, store } from "./storage.js";

let goingTo; // so that a slow page is not asked for again with each push

/** Record that this tab has arrived at that hand. Setting out is not enough, since a tap can interrupt it. */
export function noteVisit(table, hand) {
  store("sessionStorage", "followed", `${table} ${hand}`);
}

/** A hidden page waits, since asking for a table's page counts as looking at it. */
export function follow(table, hand) {
  const wanted = `${table} ${hand}`;
  if (!table || document.hidden || [goingTo, recall("sessionStorage", "followed")].includes(wanted)) return;
  goingTo = wanted;
  location.assign(table);
}
