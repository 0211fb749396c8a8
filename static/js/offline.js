// The offline page stands at the address that was asked for, so a reload is the way back.

const KNOCK = 1500;

async function knock() {
  if (document.hidden) return; // a table's page that loads would count as its player's return
  // On a line that is silent, requests with no time limit would soon take all of the browser's connections.
  const request = { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout?.(2 * KNOCK) };
  const answer = await fetch("/ping", request).catch(() => null);
  if (answer?.status < 500) location.reload();
}

setInterval(knock, KNOCK);
addEventListener("online", knock);
