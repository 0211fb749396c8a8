// On any other page: keep my place at a table of strangers, and tell me when one comes.

import { Live } from "./live.js";
import { guardTaps } from "./taps.js";

const place = document.getElementById("kept-place");
const title = document.title;
const appeared = guardTaps("#kept-place .button");
const words = (text) => text.replace(/\s+/g, "");
let interrupted; // what had the focus when the call came

new Live(place.closest("form").dataset.placeSocket, {
  banner: document.getElementById("place-connection"),
  onMessage({ html }) {
    if (html === undefined) return;
    const next = document.createElement("div");
    next.innerHTML = html;
    if (words(next.innerHTML) === words(place.innerHTML)) return; // or it would be read out again
    const hadFocus = place.contains(document.activeElement);
    place.replaceChildren(...next.childNodes);
    const call = place.querySelector("[data-call]");
    document.title = call ? `● ${call.querySelector("h2").textContent}` : title;
    appeared();
    if (call) {
      document.querySelector("dialog[open]")?.close(); // the rules would cover it
      interrupted = document.activeElement;
      call.focus(); // not its button, which a key meant for the table would press
    } else if (hadFocus) {
      interrupted?.focus();
    }
  },
});
