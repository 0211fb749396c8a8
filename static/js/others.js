// While I wait among strangers: everyone else who waits, and the offer of a notification.

import { showListing } from "./listing.js";
import { notifyIfHidden, offerNotifications, withdrawNotification } from "./notifications.js";
import { announce } from "./words.js";

const heading = () => document.querySelector("#listing h2")?.textContent;

document.addEventListener("aside", ({ detail: { others } }) => {
  if (!others || !document.getElementById("listing")) return;
  const wasEmpty = !heading();
  showListing(others);
  if (wasEmpty && heading()) {
    announce(heading());
    notifyIfHidden(heading());
  } else if (!wasEmpty && !heading() && !document.querySelector("[data-called]")) {
    withdrawNotification();
  }
});

offerNotifications();
