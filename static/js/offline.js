// The offline page stands at the address that was asked for, so a reload is the way back.

const KNOCK = 1500;

async function knock() {
  const answer = await fetch(import.meta.url, { method: "HEAD", cache: "no-store" }).catch(() => null);
  if (answer?.status < 500) location.reload();
}

setInterval(() => document.hidden || knock(), KNOCK);
addEventListener("online", knock);
