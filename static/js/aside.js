// The lines that any page may have at its top: a kept seat, and my tournament. They ride on the page's
// socket (live.js), and open one only on a page that has none.

import { keepSeat } from "./kept-seat.js";
import { Live } from "./live.js";
import { followTournament } from "./tournament-strip.js";

const forms = [...document.querySelectorAll("[data-aside]")];
const showPlace = document.getElementById("kept-place") && keepSeat();
const showStrip = document.getElementById("strip") && followTournament();

function show({ place, strip }) {
  if (place !== undefined) showPlace(place);
  if (strip) showStrip(strip);
}

document.addEventListener("aside", ({ detail }) => show(detail));

if (!(document.querySelector("[data-socket]") && document.querySelector("link[data-start]"))) {
  const [first] = forms;
  delete first.dataset.aside; // it is this socket's own feed
  new Live(first.dataset.ownSocket, {
    banner: first.querySelector(".connection"),
    isAway: () => document.hidden,
    onMessage: ({ html, regions = [] }) => show({ place: html, strip: regions[0] }),
  });
}
