// The lines that any page may have at its top: a kept seat, my tournament and the site's notice. They ride on
// the page's socket (live.js), and this opens one for a page that has none.

import { keepSeat } from "./kept-seat.js";
import { Live } from "./live.js";
import { showNotice } from "./notice.js";
import { followTournament } from "./tournament-strip.js";

const showPlace = document.getElementById("kept-place") && keepSeat();
const showStrip = document.getElementById("strip") && followTournament();

document.addEventListener("aside", ({ detail: { place, strip } }) => {
  if (place !== undefined) showPlace(place);
  if (strip) showStrip(strip);
});

if (!(document.querySelector("[data-socket]") && document.querySelector("link[data-start]"))) {
  delete document.getElementById("site-notice").dataset.aside; // it is this socket's own feed
  new Live("/ws/notice/", {
    // Someone who is only reading need not know that the line is down.
    banner: document.querySelector("[data-aside] .connection") ?? document.createElement("p"),
    isAway: () => document.hidden,
    onMessage: ({ html }) => html !== undefined && showNotice(html),
  });
}
