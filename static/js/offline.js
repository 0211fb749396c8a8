// The offline page stands at the address that was asked for, so a reload is the way back.

const KNOCK = 1500;

async function knock() {
  if (document.hidden) return; // a table's page that loads would count as its player's return
  const answer = await fetch("/ping", { method: "HEAD", cache: "no-store" }).catch(() => null);
  if (answer?.status < 500) location.reload();
}

setInterval(knock, KNOCK);
addEventListener("online", knock);
