// The home page: my choices, saved as I make them, and the tables, kept current.

import "./house-rules.js";
import { showListing } from "./listing.js";
import { Live } from "./live.js";
import { morph, parse } from "./morph.js";
import { saveAsChosen } from "./saving.js";
import { afterRenewing } from "./waking.js";

const choices = document.querySelector(".house-rules");
const form = document.getElementById("start");
saveAsChosen(form, { mayBeSubmitted: true });

// Show what has been chosen in another tab, unless something chosen here is newer or unsaved.
let hasChosenHere = false;
form.addEventListener("change", () => (hasChosenHere = true));
document.addEventListener("visibilitychange", () => {
  hasChosenHere = form.matches("[aria-busy]") || form.querySelector(".refused, .remark") !== null;
});
afterRenewing((page) => {
  if (hasChosenHere) return;
  for (const input of form.querySelectorAll("input[id]")) input.checked = page.getElementById(input.id).checked;
  form.dispatchEvent(new Event("filled"));
});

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
    if (html) showListing(html);
  },
});
