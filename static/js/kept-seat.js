// On any other page: the seat that is kept for me among strangers, and the call when one comes.

import { notifyIfHidden, withdrawNotification } from "./notifications.js";
import { guardTaps } from "./taps.js";

const words = (text) => text.replace(/\s+/g, "");

/** Returns the function that shows each push. */
export function keepSeat() {
  const place = document.getElementById("kept-place");
  const title = document.title;
  const appeared = guardTaps("#kept-place .button");
  let interrupted; // what had the focus when the call came

  return (html) => {
    const next = document.createElement("div");
    next.innerHTML = html;
    if (words(next.innerHTML) === words(place.innerHTML)) return; // or it would be read out again
    const hadFocus = place.contains(document.activeElement);
    place.replaceChildren(...next.childNodes);
    const call = place.querySelector("[data-call]");
    document.title = call ? `● ${call.querySelector("h2").textContent}` : title;
    appeared();
    const news = place.querySelector("[data-call] h2, [data-news]");
    if (news) notifyIfHidden(news.textContent);
    else withdrawNotification();
    if (call) {
      document.querySelector("dialog[open]")?.close(); // the rules would cover it
      interrupted = document.activeElement;
      call.focus(); // not its button, which a key meant for the table would press
    } else if (hadFocus) {
      interrupted?.focus();
    }
  };
}
