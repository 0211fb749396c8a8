// While I wait among strangers: everyone else who waits, and the offer of a notification.

import { served } from "./board.js";
import { showListing } from "./listing.js";
import { notifyIfHidden, offerNotifications, withdrawNotification } from "./notifications.js";
import { announce } from "./words.js";

const heading = () => document.querySelector("#listing h2")?.textContent;

document.addEventListener("aside", ({ detail: { others } }) => {
  if (!others || !document.getElementById("listing")) return;
  const wasEmpty = !heading();
  showListing(others);
  if (wasEmpty === !heading() || "called" in served.dataset) return; // a call matters more
  if (wasEmpty) {
    announce(heading());
    notifyIfHidden(heading());
  } else {
    withdrawNotification();
  }
});

offerNotifications();
