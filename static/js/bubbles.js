// What has just been said, in the top bar, where it covers no card. Bubbles that do not fit wait their turn.

import { isSheetOpen } from "./sheets.js";

const NARROWEST = 240; // px for each bubble
const MOST_WAITING = 6;

const bar = document.getElementById("bubbles");
const waiting = [];

export function showBubble(name, text) {
  waiting.push({ name, text });
  waiting.splice(0, waiting.length - MOST_WAITING);
  showWaiting();
}

export function clearBubbles() {
  waiting.length = 0;
  bar.replaceChildren();
}

function showWaiting() {
  const places = Math.max(1, Math.floor(bar.clientWidth / NARROWEST));
  // While a sheet is open, this part of the bar may be saying that it is my move.
  const isCovered = document.hidden || (isSheetOpen() && !document.querySelector(".bar .reminder").hidden);
  while (waiting.length && bar.children.length < places && !isCovered) {
    const { name, text } = waiting.shift();
    const bubble = element("p", "bubble");
    bubble.append(element("b", "", `${name}:`), " ", element("bdi", "", text));
    bar.append(bubble);
    const leave = () => {
      bubble.remove();
      showWaiting();
    };
    setTimeout(leave, 3000 + 40 * text.length);
  }
}

const element = (tag, className, textContent = "") => Object.assign(document.createElement(tag), { className, textContent });

// A tap on a bubble opens the talk, where a long line can be read whole.
bar.addEventListener("click", (event) => {
  event.stopPropagation();
  document.querySelector("#talk summary")?.click();
});
for (const name of ["toggle", "close", "visibilitychange"]) document.addEventListener(name, () => setTimeout(showWaiting), true);
