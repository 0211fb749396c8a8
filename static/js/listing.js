// The list of open tables, on the home page and on the page of someone who waits.

import { morph, parse } from "./morph.js";
import { guardTaps } from "./taps.js";

const TOKEN = '[name="csrfmiddlewaretoken"]';
const listing = () => document.getElementById("listing");
// Whatever lies below the list moves with it.
const rowsMoved = guardTaps("#listing .button, [data-aside='others'] ~ * .button");
const rows = () => [...listing().querySelectorAll("li, #nobody")].map((row) => `${row.id} ${row.offsetTop} ${row.querySelector('[name="rules"]')?.value}`);

export function showListing(html) {
  const [before, next] = [rows(), parse(html)];
  for (const input of next.querySelectorAll(TOKEN)) input.setAttribute("value", document.querySelector(`#elsewhere ${TOKEN}`).value);
  morph(listing(), next);
  const after = rows();
  const hasGrownAboveButtons = after.length > before.length && listing().closest("[data-aside]");
  if (hasGrownAboveButtons || before.some((row, index) => row !== after[index])) rowsMoved();
}
