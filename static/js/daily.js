// The page of the day's deals.

import "./share.js";
import { hourOf } from "./times.js";
import { afterRenewing } from "./waking.js";

function showLocalTime() {
  const time = document.getElementById("day-turns");
  time.textContent = time.dataset.local.replace("{time}", hourOf(time.dateTime));
}

afterRenewing(showLocalTime);
showLocalTime();
