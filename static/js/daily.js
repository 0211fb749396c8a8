// The page of the day's deals.

import "./share.js";
import { afterRenewing } from "./waking.js";

function showLocalTime() {
  const time = document.getElementById("day-turns");
  const style = { hour: "numeric", minute: "2-digit", hour12: true };
  const hour = new Date(time.dateTime).toLocaleTimeString(document.documentElement.lang, style);
  time.textContent = time.dataset.local.replace("{time}", hour);
}

afterRenewing(showLocalTime);
showLocalTime();
