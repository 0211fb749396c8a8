// What the scripts say, and where. The sentences come from the page, already translated.

/** say("throw", { card: "the 5 of copas" }) */
export function say(key, values = {}) {
  return document.getElementById("words").dataset[key].replace(/{(\w+)}/g, (_, name) => values[name]);
}

/** For screen readers, through the page's one live region. */
export function announce(text) {
  document.getElementById("announcer").textContent = text.replace(/\s+/g, " ").trim();
}

let fading;

/** Lay a notice over the news line, or with no text clear it. */
export function notify(text = "", seconds = 6) {
  const notice = document.getElementById("notice");
  clearTimeout(fading);
  if (!notice) return;
  notice.textContent = text;
  notice.hidden = !text;
  if (!text) return;
  announce(text);
  fading = setTimeout(notify, seconds * 1000);
}
