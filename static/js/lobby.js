// The home page: my choices, saved as I make them, and the tables, kept current.

import "./house-rules.js";
import { Live } from "./live.js";
import { morph, parse } from "./morph.js";
import { saveAsChosen } from "./saving.js";
import { guardTaps } from "./taps.js";
import "./waking.js";

const listing = () => document.getElementById("listing");
const rowsMoved = guardTaps("#listing .button");
const rows = () => [...listing().querySelectorAll("li, #nobody")].map((row) => `${row.id} ${row.offsetTop}`);

const choices = document.querySelector(".house-rules");
saveAsChosen(document.getElementById("start"), { mayBeSubmitted: true });
choices.querySelector('[data-action="save-choices"]').addEventListener("click", (event) => {
  if (choices.querySelector(".refused")) return; // sending the form will show what is wrong
  event.preventDefault();
  choices.open = false;
  choices.querySelector("summary").focus({ preventScroll: true });
  scrollTo(0, 0);
});

new Live(document.querySelector("[data-socket]").dataset.socket, {
  onMessage({ html, regions = [] }) {
    for (const region of regions.map(parse)) morph(document.getElementById(region.id), region);
    if (!html) return;
    const before = rows();
    morph(listing(), parse(html));
    const after = rows();
    if (before.some((row, index) => row !== after[index])) rowsMoved();
  },
});
