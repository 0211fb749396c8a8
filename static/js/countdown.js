// Keeps each `.countdown` running from the server's seconds, never by this device's idea of the time.

const dues = new WeakMap();

/** Call this when the server has sent new ones inside `root`. */
export function windCountdowns(root) {
  for (const each of root.querySelectorAll(".countdown")) dues.set(each, performance.now() + each.dataset.left * 1000);
}

windCountdowns(document);
setInterval(() => {
  for (const each of document.querySelectorAll(".countdown")) {
    const left = Math.max(0, Math.ceil((dues.get(each) - performance.now()) / 1000));
    const text = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    if (each.textContent !== text) each.textContent = text;
  }
}, 250);
