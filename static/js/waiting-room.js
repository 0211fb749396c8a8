// What surrounds the board until the hand is dealt on this same page.

import "./house-rules.js";
import { saveAsChosen } from "./saving.js";
import { beforeSharing } from "./share.js";

const nameForm = document.querySelector("form.introduce");
const saveName = nameForm && saveAsChosen(nameForm);

// The link's preview in the chat names its host.
if (saveName) beforeSharing(saveName);

/** Call while the waiting room is still on the page. */
export function leaveWaitingRoom() {
  const menu = document.getElementById("menu");
  // The host may have changed the rules since the menu was drawn.
  const rules = document.querySelector("#room .explained");
  if (rules) menu.querySelector(".explained").replaceWith(rules.cloneNode(true));
  if (nameForm) moveNameTo(menu);
  document.querySelectorAll("[data-while-waiting]").forEach((panel) => panel.remove());
  scrollTo(0, 0);
}

/** A name that is half typed, or refused, can be finished there. */
async function moveNameTo(menu) {
  const field = nameForm.elements.name;
  const wasTyping = document.activeElement === field && field.value !== "";
  nameForm.classList.remove("paper");
  menu.querySelector(".explained").before(nameForm);
  const saving = saveName();
  if (!wasTyping && (await saving)) return;
  menu.open = true;
  field.focus();
}
