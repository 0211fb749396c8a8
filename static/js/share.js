// Share a link or a text, or copy it, or at least select it. "Copied" is said only when it is true.

import { announce } from "./words.js";

document.addEventListener("click", async ({ target }) => {
  const box = target.closest('[data-action="share"]')?.closest(".share");
  if (!box) return;
  const field = box.querySelector("input, textarea");
  const isLink = field.matches("input");
  const shared = isLink ? { text: box.dataset.share, url: field.value } : { text: field.value };
  try {
    return await navigator.share(shared);
  } catch (error) {
    if (error.name === "AbortError") return;
  }
  const result = (await copy(field)) ? box.dataset.copied : box.dataset.notCopied;
  box.querySelector(".share-result").textContent = result;
  announce(result);
});

async function copy(field) {
  field.focus();
  field.select();
  if (!navigator.clipboard) return document.execCommand("copy"); // as over plain HTTP
  return navigator.clipboard.writeText(field.value).then(() => true, () => false);
}
