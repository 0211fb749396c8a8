// On any other page: how my tournament stands, and its call. At its tables, also the way to my next one and back.

import { stayAwake } from "./awake.js";
import { windCountdowns } from "./countdown.js";
import { follow, noteVisit } from "./following.js";
import { guardTaps } from "./taps.js";

const TIME_TO_SEE_THE_RESULT = 8000;

const strip = () => document.getElementById("strip");
const callOn = (root) => root.querySelector("[data-call] h2")?.textContent;

/** Returns the function that shows each push. */
export function followTournament() {
  const title = document.title;
  const appeared = guardTaps("#strip .button");
  let mayGoBack = !strip().dataset.back; // not from a table that had closed before I opened it

  function goOn() {
    const { here, myTable, hand, back } = strip().dataset;
    if (myTable && myTable === here) noteVisit(myTable, hand);
    else if (here) follow(myTable, hand);
    if (back && mayGoBack) {
      mayGoBack = false;
      setTimeout(goBack, TIME_TO_SEE_THE_RESULT, back);
    }
  }

  /** Not while there is no connection, since this page can wait for one and the next would not load. */
  function goBack(path) {
    if ("cutOff" in document.documentElement.dataset) setTimeout(goBack, 1000, path);
    else location.replace(path + (document.hidden ? "?away" : ""));
  }

  document.addEventListener("visibilitychange", goOn);
  goOn();
  if (strip().dataset.here) stayAwake();

  return (html) => {
    const [before, hadFocus] = [callOn(strip()), strip().contains(document.activeElement)];
    strip().outerHTML = html;
    windCountdowns(strip());
    const call = callOn(strip());
    if (call !== before) {
      document.title = call ? `● ${call}` : title;
      appeared();
      if (call) document.querySelector("dialog[open]")?.close(); // the rules would cover it
    }
    if (call && (hadFocus || call !== before)) strip().querySelector("[data-call]").focus();
    goOn();
  };
}
