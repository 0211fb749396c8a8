// Keeping the screen on while someone waits without touching it.
//
// An iPhone grants a wake lock only after a tap, and every browser drops it when the page is hidden.
// Plain HTTP and older browsers have none. The root's `data-screen` says how things stand, so that
// the page can tell its reader what to do: it is "awake", "tap" or "sleeps".

const facts = document.documentElement.dataset;
let lock;

async function request(isAfterTap) {
  if (document.hidden || (lock && !lock.released)) return;
  try {
    // eslint-disable-next-line compat/compat
    lock = await navigator.wakeLock.request("screen");
    facts.screen = "awake";
    lock.addEventListener("release", () => (facts.screen = "tap")); // as when the battery runs low
  } catch {
    facts.screen = "wakeLock" in navigator && !isAfterTap ? "tap" : "sleeps";
  }
}

export function stayAwake() {
  // An iPhone sends no click for a tap on something that is not a control.
  for (const name of ["pointerup", "click", "keydown"]) addEventListener(name, () => request(true), true);
  document.addEventListener("visibilitychange", () => request(false));
  request(false);
}
