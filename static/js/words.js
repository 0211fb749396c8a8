// The scripts' sentences, announcements and notices. The sentences come from the page, already translated.

/** Look up a sentence and fill in its blanks: say("throw", { card: "the 5 of copas" }). */
export function say(key, values = {}) {
  return document.getElementById("words").dataset[key].replace(/{(\w+)}/g, (_, name) => values[name]);
}

/** Have screen readers speak the text, through the page's one live region. */
export function announce(text) {
  document.getElementById("announcer")?.replaceChildren(text.replace(/\s+/g, " ").trim());
}

let hideTimer;

/** Lay a notice over the news line, or with no text clear it. */
export function notify(text = "", seconds = 6) {
  const notice = document.getElementById("notice");
  clearTimeout(hideTimer);
  if (!notice) return;
  notice.textContent = text;
  notice.hidden = !text;
  if (!text) return;
  announce(text);
  hideTimer = setTimeout(notify, seconds * 1000);
}

/** A notice that came with the page lies above the table only where there are no scripts. */
export function showNoticeOfPage() {
  const text = document.querySelector(".plain-notice")?.textContent;
  if (text) notify(text, 12);
}
