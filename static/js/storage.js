// What stays on this device. A browser may refuse even to show its storage, and then we go without.

/** `where` is "localStorage" or "sessionStorage". Null if nothing is there. */
export function recall(where, key) {
  try {
    return JSON.parse(window[where].getItem(key));
  } catch {
    return null;
  }
}

export function store(where, key, value) {
  try {
    if (value === null) window[where].removeItem(key);
    else window[where].setItem(key, JSON.stringify(value));
  } catch {
    // It lasts until the page is closed.
  }
}
