// The sheets that open over the table close as one expects, and the rules open without leaving it.

import { fetchPage } from "./morph.js";

export const isSheetOpen = () => document.querySelector('details[name="sheet"][open], dialog[open]') !== null;

export function closeSheets(except) {
  for (const sheet of document.querySelectorAll('details[name="sheet"][open], .ask-first[open]')) {
    if (!sheet.contains(except)) sheet.open = false;
  }
}

document.addEventListener("click", (event) => {
  // These two lie outside the details that open them.
  if (!event.target.closest("#log, #room-panel")) closeSheets(event.target);
  const opens = event.target.closest("[data-opens]")?.dataset.opens;
  if (!opens) return;
  event.preventDefault();
  document.getElementById(opens).open = true;
  scrollTo(0, 0);
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && closeSheets());
// Android's Back closes a sheet and does not leave the table, where the browser lets a page ask for that.
let back;
document.addEventListener(
  "toggle",
  () => {
    back?.destroy();
    if (!window.CloseWatcher || !document.querySelector('details[name="sheet"][open]')) return;
    back = new window.CloseWatcher();
    back.onclose = () => closeSheets();
  },
  true,
);
// A question opens below its button, which may be at the foot of the screen.
document.addEventListener("toggle", ({ target }) => target.matches(".ask-first[open]") && target.scrollIntoView({ block: "nearest" }), true);

const dialog = document.getElementById("rules");

// With no dialog, as in Safari before 15.4, the link leads to the rules' own page.
document.addEventListener("click", async (event) => {
  const link = event.target.closest('[data-action="rules"]');
  if (!link || !dialog.showModal) return;
  event.preventDefault();
  dialog.showModal();
  document.dispatchEvent(new Event("rules-opened"));
  // Fetched each time, since the reader may have chosen other faces.
  const status = document.getElementById("rules-status");
  status.textContent = status.dataset.loading;
  await fetchRules(link.href).catch(() => (status.textContent = status.dataset.failed));
  status.hidden = dialog.querySelector("article") !== null;
});

async function fetchRules(address) {
  const page = await fetchPage(address);
  const article = page.querySelector("article");
  // The pictured cards are no part of the hand in play.
  article.querySelectorAll("[data-card]").forEach((card) => card.removeAttribute("data-card"));
  const earlier = dialog.querySelector("article");
  if (earlier) return earlier.replaceWith(article);
  document.head.append(page.querySelector('link[href*="/css/guides."]'));
  dialog.append(article);
}
