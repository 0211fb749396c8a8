// A form that saves itself when it changes, and says truly whether it has.

import { announce } from "./words.js";

const RETRY = 2000;

/**
 * The form holds a `.saved` line, and is `aria-busy` while it saves. It then sends a "saved" or a "refused" event.
 * A script that fills it with what is stored sends it "filled".
 * Returns a function that saves now, and promises whether all that the form holds is saved.
 */
export function saveAsChosen(form, { mayBeSubmitted = false } = {}) {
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
    form.setAttribute("aria-busy", "true");
    const answer = await fetch(form.action, request).catch(() => null);
    form.removeAttribute("aria-busy");
    if (answer?.status === 204) {
      stored = body;
      form.dispatchEvent(new Event("saved", { bubbles: true }));
      return report(line.dataset.saved, true);
    }
    if (!answer || answer.status >= 500) {
      retrying = setTimeout(save, RETRY);
      return report(line.dataset.notYet, false);
    }
    form.dispatchEvent(new Event("refused"));
    const isExplained = answer.headers.get("Content-Type")?.startsWith("text/plain");
    return report(isExplained ? await answer.text() : line.dataset.failed, false);
  }

  // One at a time, so that an earlier choice cannot overtake a later one.
  const save = () => (saving = saving.then(post, post));

  form.addEventListener("change", save);
  form.addEventListener("filled", () => (stored = fields()));
  form.addEventListener("submit", (event) => {
    if (mayBeSubmitted) return;
    event.preventDefault();
    line.textContent ||= " "; // Save was pressed, so it answers even if nothing has changed
    save();
  });
  return save;
}
