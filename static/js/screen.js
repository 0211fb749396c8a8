// A tournament's big screen, which nobody touches: it keeps itself current, awake and turning its pages.

import { stayAwake } from "./awake.js";
import { windCountdowns } from "./countdown.js";
import { Live } from "./live.js";
import { morph, parse } from "./morph.js";

const TIME_A_PAGE = 8000;

const { socket, key } = document.querySelector(".screen").dataset;
const again = () => document.getElementById("heading").dataset.again;
const openedAfterAgain = Boolean(again()); // then someone wants to see this podium

new Live(socket, {
  onMessage({ regions = [] }) {
    for (const region of regions.map(parse)) {
      morph(document.getElementById(region.id), region);
      windCountdowns(document.getElementById(region.id));
    }
    document.title = `${document.querySelector("#heading h1").textContent} · Manita`; // it can be taken down
    if ("leadsBack" in document.getElementById("heading").dataset) location.reload(); // to the last podium
    else if (again() && !openedAfterAgain) location.replace(`${again()}screen/?k=${key}`);
  },
});

setInterval(() => {
  for (const list of document.querySelectorAll(".scrolls")) {
    const { top, bottom } = list.getBoundingClientRect();
    const next = [...list.querySelectorAll("tr, li")].map((row) => row.getBoundingClientRect()).find((row) => row.bottom > bottom + 1);
    list.scrollTop = next ? list.scrollTop + next.top - top : 0;
  }
}, TIME_A_PAGE);

stayAwake();
