// Applying and saving preferences as they are chosen. This is also the entry module of "My record".

import { saveAsChosen } from "./saving.js";
import { allowSound, play } from "./sound.js";

const form = document.querySelector("form.preferences");
const { large_print: largePrint, sound } = form.elements;

function apply() {
  document.body.classList.toggle("large-print", largePrint.checked);
  allowSound(sound.checked);
}

saveAsChosen(form);
form.addEventListener("change", apply);
sound.addEventListener("change", () => setTimeout(play, 100, "card")); // a sample, once audio has started
apply();
