// Share a link or a result, or copy it, or at least select it. "Copied" is said only when it is true.

import { announce } from "./words.js";

const LONGEST_WAIT_MS = 900; // a browser lets us share only soon after the tap

let prepare = () => {};

/** Set a task to run before a field is shared. Sharing waits for its promise, but only briefly. */
export function beforeSharing(task) {
  prepare = () => Promise.race([task(), new Promise((resolve) => setTimeout(resolve, LONGEST_WAIT_MS))]);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-action]");
  if (button?.dataset.action === "share") shareField(button.closest(".share"));
  if (button?.dataset.action === "share-match") shareMatch(button.dataset);
  if (button?.dataset.action === "close-share") {
    button.closest(".share").hidden = true;
    document.querySelector('[data-action="share-match"]').focus();
  }
});

async function shareField(box) {
  const field = box.querySelector("input, textarea");
  const isLink = field.matches("input");
  await prepare();
  if (!(await openShareSheet(isLink ? { text: box.dataset.share, url: field.value } : { text: field.value }))) copy(field, box);
}

async function shareMatch({ text, link }) {
  const url = new URL(link, location).href;
  if (await openShareSheet({ text, url })) return;
  const box = document.getElementById("share-match");
  const field = box.querySelector("textarea");
  field.value = `${text} ${url}`;
  box.hidden = false;
  copy(field, box);
}

/** Try the device's own share sheet, and return whether it opened, even if the player then closed it. */
async function openShareSheet(message) {
  try {
    await navigator.share(message);
    return true;
  } catch (error) {
    return error.name === "AbortError";
  }
}

async function copy(field, box) {
  field.focus();
  field.select();
  const isCopied = navigator.clipboard
    ? await navigator.clipboard.writeText(field.value).then(() => true, () => false)
    : document.execCommand("copy"); // there is no clipboard API over plain HTTP
  const result = isCopied ? box.dataset.copied : box.dataset.notCopied;
  box.querySelector(".share-result").textContent = result;
  announce(result);
}
