// Keeps each `.countdown` running from the server's seconds, never by this device's idea of the time.

/** Call this when the server has sent new ones inside `root`. */
export function windCountdowns(root) {
  // The time is kept on the element, because a page with two bundles has two copies of this module.
  for (const each of root.querySelectorAll(".countdown")) each.dueAt = performance.now() + each.dataset.left * 1000;
}

windCountdowns(document);
setInterval(() => {
  for (const each of document.querySelectorAll(".countdown")) {
    const left = Math.max(0, Math.ceil((each.dueAt - performance.now()) / 1000));
    const text = left < 60 ? `${left} s` : `${Math.floor(left / 60)} min ${left % 60} s`;
    if (each.textContent !== text) each.textContent = text;
  }
}, 250);
