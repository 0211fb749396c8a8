// Keeping the screen on while someone waits without touching it.

// Plain HTTP and older browsers have no wake lock, and their screens sleep as usual.
// eslint-disable-next-line compat/compat
const request = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});

export function stayAwake() {
  document.addEventListener("visibilitychange", request); // a hidden page loses its lock
  request();
}
