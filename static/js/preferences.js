// Applying and saving preferences as they are chosen, and showing those chosen in another tab.

import { saveAsChosen } from "./saving.js";
import { allowSound, play } from "./sound.js";
import { store } from "./storage.js";

const form = document.querySelector("form.preferences");
const { large_print: largePrint, sound } = form.elements;
const mute = document.getElementById("mute");
const edited = new Set();

/** Choose for one of the form's boxes from elsewhere on the page. */
export function choose(box, checked) {
  box.checked = checked;
  for (const name of ["input", "change"]) box.dispatchEvent(new Event(name, { bubbles: true }));
}

function apply() {
  const page = document.body.matches(".at-table") ? document.body : document.documentElement;
  page.classList.toggle("large-print", largePrint.checked);
  allowSound(sound.checked);
  mute?.setAttribute("aria-pressed", sound.checked);
}

function tellOtherTabs() {
  const chosen = [...edited].map((input) => [input.id, input.checked]);
  edited.clear();
  store("localStorage", "preferences", chosen);
  store("localStorage", "preferences", null); // only the event matters
}

addEventListener("storage", ({ key, newValue }) => {
  if (key !== "preferences" || !newValue || edited.size) return;
  for (const [id, checked] of JSON.parse(newValue)) document.getElementById(id).checked = checked;
  form.dispatchEvent(new Event("filled", { bubbles: true }));
});

saveAsChosen(form);
form.addEventListener("change", ({ target }) => {
  edited.add(target);
  apply();
});
form.addEventListener("saved", tellOtherTabs);
form.addEventListener("filled", apply);
mute?.addEventListener("click", () => choose(sound, !sound.checked));
sound.addEventListener("change", () => setTimeout(play, 100, "card")); // a sample, once audio has started
apply();
