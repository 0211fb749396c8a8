// The offline page stands at the address that was asked for, so a reload is the way back.

import { ping } from "./ping.js";

const KNOCK = 1500;

async function knock() {
  if (document.hidden) return; // a table's page that loads would count as its player's return
  if (await ping(2 * KNOCK)) location.reload();
}

setInterval(knock, KNOCK);
addEventListener("online", knock);
