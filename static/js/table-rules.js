// The waiting room's form of house rules. Each choice applies at once, and the form always shows the table's rules.

import { served } from "./board.js";
import "./house-rules.js";
import { saveAsChosen } from "./saving.js";
import { sync } from "./sending.js";

const form = document.getElementById("table-rules");
const isSaving = () => form?.hasAttribute("aria-busy");

/** Someone else may take charge of the table, and change its rules, while the page is open. */
export function showHostControls(next, previous) {
  if (!form?.isConnected) return;
  form.closest(".for-host").hidden = !("arranging" in next.dataset);
  if (next.dataset.rules !== previous.dataset.rules && !isSaving()) showRules();
}

function showRules() {
  const rules = new URLSearchParams(served.dataset.rules);
  for (const input of form.querySelectorAll('[type="radio"], [type="checkbox"]')) input.checked = rules.get(input.name) === input.value;
  form.dispatchEvent(new Event("filled"));
}

if (form) {
  const save = saveAsChosen(form, { mayBeSubmitted: true });
  form.addEventListener("refused", showRules);
  form.addEventListener("saved", sync); // the computer's level may have been saved only as my own choice
  // Deal goes by the socket, and could overtake a rule that was chosen just before it.
  const dealAfterSaving = async (event) => {
    const button = event.target.closest('button[value="deal"]');
    if (!button || !isSaving()) return;
    event.preventDefault();
    if (await save()) button.click();
  };
  document.addEventListener("click", dealAfterSaving);
}
