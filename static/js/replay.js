// Stepping through a replay without reloading the page. Each step is still a plain link.

import { morph } from "./morph.js";
import { glide } from "./motion.js";
import "./share.js";
import { announceNews } from "./words.js";

const table = () => document.getElementById("table");
const total = Number(table().dataset.total);
const steps = new Map();
let wanted = Number(table().dataset.version);

function fetchStep(number) {
  if (!steps.has(number)) {
    const board = fetch(`?move=${number}`)
      .then((response) => response.text())
      .then((html) => new DOMParser().parseFromString(html, "text/html").getElementById("table"));
    steps.set(number, board.catch(() => null));
  }
  return steps.get(number);
}

async function goTo(number) {
  wanted = number = Math.max(0, Math.min(number, total));
  const board = await fetchStep(number);
  if (number !== wanted) return;
  if (!board) return location.assign(`?move=${number}`);
  glide(() => morph(table(), board.cloneNode(true)));
  history.replaceState(null, "", `?move=${number}`);
  announceNews();
  if (number < total) fetchStep(number + 1);
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-step], [data-by]");
  if (!link || event.ctrlKey || event.metaKey) return;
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
