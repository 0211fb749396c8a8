// The browser's storage. A browser may throw on any access to it, and then nothing is stored.

/** The value stored under `key`, or null. `where` is "localStorage" or "sessionStorage". */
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
    // The value is not saved, so the choice lasts only until the page is closed.
  }
}
