// The home page: my tables and the open ones, kept current.

import "./house-rules.js";
import { Live } from "./live.js";
import { morph, parse } from "./morph.js";
import { guardTaps } from "./taps.js";

const listing = () => document.getElementById("listing");
const rowsMoved = guardTaps("#listing .button");
const rows = () => [...listing().querySelectorAll("li, #nobody")].map((row) => `${row.id} ${row.offsetTop}`);

new Live(document.querySelector("[data-socket]").dataset.socket, {
  onMessage({ html, regions = [] }) {
    for (const region of regions.map(parse)) morph(document.getElementById(region.id), region);
    if (!html) return;
    const before = rows();
    morph(listing(), parse(html));
    const after = rows();
    if (before.some((row, index) => row !== after[index])) rowsMoved();
  },
});
