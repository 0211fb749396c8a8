// The home page: the live list of open tables, and the summary of the house rules.

import { Live } from "./live.js";
import { morph, parse } from "./morph.js";
import { guardTaps } from "./taps.js";

const listing = () => document.getElementById("listing");
const rowsMoved = guardTaps("#listing .button");
const rows = () => [...listing().querySelectorAll("li, #nobody")].map((row) => `${row.id} ${row.offsetTop}`);

new Live(document.querySelector("[data-socket]").dataset.socket, {
  onMessage({ html }) {
    if (!html) return;
    const before = rows();
    morph(listing(), parse(html));
    const after = rows();
    if (before.some((row, index) => row !== after[index])) rowsMoved();
  },
});

function summarise() {
  const chosen = [...document.querySelectorAll("[data-summary]:checked")];
  document.getElementById("rules-summary").textContent = chosen.map((input) => input.dataset.summary).join(" · ");
}
document.getElementById("start").addEventListener("change", summarise);
addEventListener("pageshow", summarise);

// A double tap would open two tables.
let submittedAt = -Infinity;
document.addEventListener("submit", (event) => {
  if (event.timeStamp - submittedAt < 1500) return event.preventDefault();
  submittedAt = event.timeStamp;
});
