// Keeping the parts of a page that no socket pushes current. Each has an id and `data-renew`.
// They are fetched again when the page wakes, and at the time that a `data-renew-at` gives.

import { fetchPage, morph } from "./morph.js";

const LOOK_AT_THE_TIME = 30000;

let whenRenewed = () => {};

export function afterRenewing(task) {
  whenRenewed = task;
}

async function renew() {
  if (document.hidden) return;
  const page = await fetchPage(location.href).catch(() => null);
  for (const part of document.querySelectorAll("[data-renew]")) {
    const fetched = page?.getElementById(part.id);
    if (fetched) morph(part, fetched);
  }
  if (page) whenRenewed(page);
}

document.addEventListener("visibilitychange", renew);
addEventListener("online", renew);
addEventListener("pageshow", ({ persisted }) => persisted && renew());
setInterval(() => {
  const due = document.querySelector("[data-renew-at]")?.dataset.renewAt;
  if (due && Date.now() >= Date.parse(due)) renew();
}, LOOK_AT_THE_TIME);
