// My name, and what else surrounds the board until the hand is dealt on this same page.

import { fetchPage } from "./morph.js";
import { pageAddress } from "./reloading.js";
import { saveAsChosen } from "./saving.js";
import { beforeSharing } from "./share.js";

const nameForm = document.querySelector("form.introduce");
const saveName = nameForm ? saveAsChosen(nameForm) : () => true;

// The link's preview in the chat names its host.
beforeSharing(saveName);

/** Call while the waiting room is still on the page. */
export function leaveWaitingRoom() {
  const menu = document.getElementById("menu");
  if (document.querySelector("#room .explained")) renewRules(menu.querySelector(".explained"));
  if (nameForm?.closest("[data-while-waiting]")) moveNameTo(menu);
  document.querySelectorAll("[data-while-waiting]").forEach((panel) => panel.remove());
  document.body.classList.remove("waiting-page");
  scrollTo(0, 0);
}

/** The host may have changed them since the menu was drawn. None are better than the wrong ones. */
async function renewRules(list) {
  list.replaceChildren();
  const page = await fetchPage(pageAddress()).catch(() => null);
  list.append(...(page?.querySelectorAll("#menu .explained > li") ?? []));
}

/** A name that is half typed, or refused, can be finished there. */
async function moveNameTo(menu) {
  const field = nameForm.elements.name;
  const wasTyping = document.activeElement === field && field.value !== "";
  nameForm.classList.remove("paper");
  document.getElementById("my-name").append(nameForm);
  const saving = saveName();
  if (!wasTyping && (await saving)) return;
  menu.open = true;
  field.focus();
}
