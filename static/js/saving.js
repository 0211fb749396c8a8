// A form that saves itself when it changes, and says truly whether it has.

import { announce } from "./words.js";

const RETRY = 2000;

/**
 * The form holds a `.saved` line, and sends a "saved" event after each save.
 * Returns a function that saves now, and promises whether all that the form holds is saved.
 */
export function saveAsChosen(form) {
  const line = form.querySelector(".saved");
  const fields = () => new URLSearchParams(new FormData(form)).toString();
  let stored = fields();
  let saving = Promise.resolve(true);
  let retrying;

  function report(text, isSaved) {
    if (isSaved || line.textContent !== text) announce(text);
    line.textContent = text;
    line.classList.toggle("refused", !isSaved);
    return isSaved;
  }

  async function post() {
    clearTimeout(retrying);
    const body = fields();
    if (body === stored) return line.textContent ? report(line.dataset.saved, true) : true;
    stored = null; // unknown, until an answer comes
    const request = { method: "POST", body: new URLSearchParams(body), headers: { Accept: "text/plain" }, keepalive: true };
    const answer = await fetch(form.action, request).catch(() => null);
    if (answer?.status === 204) {
      stored = body;
      form.dispatchEvent(new Event("saved", { bubbles: true }));
      return report(line.dataset.saved, true);
    }
    if (!answer || answer.status >= 500) {
      retrying = setTimeout(save, RETRY);
      return report(line.dataset.notYet, false);
    }
    const isExplained = answer.headers.get("Content-Type")?.startsWith("text/plain");
    return report(isExplained ? await answer.text() : line.dataset.failed, false);
  }

  // One at a time, so that an earlier choice cannot overtake a later one.
  const save = () => (saving = saving.then(post, post));

  form.addEventListener("change", save);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    line.textContent ||= " "; // Save was pressed, so it answers even if nothing has changed
    save();
  });
  return save;
}
