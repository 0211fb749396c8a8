// The line from whoever runs the site. Any page's socket may bring it.

import { announce } from "./words.js";

const DISMISSED_FOR = 30 * 24 * 3600; // seconds, as in lobby/notices/views.py

const place = document.getElementById("site-notice");
const keyIn = (root) => root.querySelector("[data-notice]")?.dataset.notice;

export function showNotice(html) {
  const next = document.createElement("template");
  next.innerHTML = html;
  if (document.cookie.includes(`notice=${keyIn(next.content)}`)) next.innerHTML = "";
  if (keyIn(next.content) === keyIn(place)) return;
  place.replaceChildren(next.content);
  if (keyIn(place)) announce(place.querySelector("p").textContent);
}

// It is dismissed with no request, since it may be saying that the server is about to stop.
place?.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!keyIn(place)) return; // the page's other bundle was first
  document.cookie = `notice=${keyIn(place)}; path=/; max-age=${DISMISSED_FOR}; samesite=lax`;
  place.replaceChildren();
  const main = document.querySelector("main");
  main.tabIndex = -1;
  main.focus({ preventScroll: true });
});

// A table gives up that much height, so that the cards in hand and the buttons hold still.
if (place) new ResizeObserver(() => document.body.style.setProperty("--notice", `${place.offsetHeight}px`)).observe(place);
