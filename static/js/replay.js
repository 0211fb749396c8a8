// Stepping through a replay without reloading the page. Each step is still a plain link.

import { morph, parse } from "./morph.js";
import { glide } from "./motion.js";
import "./share.js";
import { announce } from "./words.js";

const byId = (id) => document.getElementById(id);
const total = Number(byId("table").dataset.total);
const steps = {};
let fetching = Promise.resolve();
let wanted = Number(byId("table").dataset.version);

/** Fetch the table's markup at that move, or undefined if that fails. Nearby steps come with it. */
function fetchStep(number) {
  // One request at a time, since the one before may bring this step.
  fetching = fetching.then(async () => {
    if (number in steps || Math.abs(number - wanted) > 1) return;
    const response = await fetch(`steps/?move=${number}`);
    Object.assign(steps, await response.json());
  }).catch(() => {});
  return fetching.then(() => steps[number]);
}

async function goTo(number) {
  wanted = number = Math.max(0, Math.min(number, total));
  const html = steps[number] ?? (await fetchStep(number));
  if (number !== wanted) return;
  if (!html) return location.assign(`?move=${number}`);
  glide(() => morph(byId("table"), parse(html)));
  updateOutsideTable(number);
  announce([...document.querySelectorAll("#said, #verdict .note")].map((part) => part.textContent).join(" "));
  if (number < total) fetchStep(number + 1);
}

/** Update everything outside the table: the URL, the link to the other language, the log and the chart. */
function updateOutsideTable(number) {
  history.replaceState(null, "", `?move=${number}`);
  const language = document.querySelector("[data-action=language]");
  language.search = `?move=${number}&lang=${language.hreflang}`;
  document.querySelector("#log [aria-current]")?.removeAttribute("aria-current");
  byId(`line-${number}`).setAttribute("aria-current", "step");
  for (const end of ["x1", "x2"]) byId("cursor")?.setAttribute(end, byId("table").dataset.cursor);
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-step], [data-by]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  goTo(link.dataset.by ? wanted + Number(link.dataset.by) : Number(link.dataset.step));
  if ("jump" in link.dataset) scrollTo(0, 0);
});

document.addEventListener("keydown", (event) => {
  const target = { ArrowLeft: wanted - 1, ArrowRight: wanted + 1, Home: 0, End: total }[event.key];
  if (target === undefined || event.altKey || event.metaKey || event.target.matches("input")) return;
  event.preventDefault();
  goTo(target);
});
