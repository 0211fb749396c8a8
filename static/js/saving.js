// A form that saves itself when it changes, and says truly whether it has.

import "./submitter.js";
import { announce } from "./words.js";

const RETRY = 2000;

const CONTROLS = 'input:not([type="hidden"])';

const isEdited = (input) => input.checked !== input.defaultChecked || (input.type === "text" && input.value !== input.defaultValue);

/**
 * The form holds a `.saved` line, and is `aria-busy` while it saves. It then sends a "saved" or a "refused" event.
 * A script that fills it with what is stored sends it "filled".
 * Returns a function that saves now, and promises whether all that the form holds is saved.
 */
export function saveAsChosen(form, { mayBeSubmitted = false } = {}) {
  const line = form.querySelector(".saved");
  const fields = () => new URLSearchParams(new FormData(form)).toString();
  // After Back, a browser refills the form with what it last held, which may be older than what is stored.
  if (performance.getEntriesByType("navigation")[0]?.type === "back_forward") form.reset();
  const editedEarly = [...form.querySelectorAll(CONTROLS)].filter(isEdited); // before this script started
  let stored = editedEarly.length ? null : fields();
  let saving = Promise.resolve(true);
  let retrying;

  function report(text, isSaved) {
    // A form in a closed menu was saved on the reader's behalf, and must not talk over the table.
    if (isSaved ? !form.closest("details:not([open])") : line.textContent !== text) announce(text);
    line.textContent = text;
    line.classList.toggle("refused", !isSaved);
    return isSaved;
  }

  // The server leaves a field alone if it matches its `was-` field: see games/guests/preferences.py.
  function noteAsStored() {
    for (const was of form.querySelectorAll('[name^="was-"]')) {
      const { type, checked, value } = form.elements[was.name.slice("was-".length)];
      was.value = type === "checkbox" ? (checked ? "True" : "False") : value;
      was.disabled = false;
    }
    stored = fields();
  }

  /** Show what another page has stored since this one was drawn. */
  function fill(newer) {
    for (const [name, value] of new URLSearchParams(newer)) {
      const control = form.elements[name];
      if (control.type === "checkbox") control.checked = value === "True";
      else control.value = value;
    }
    form.dispatchEvent(new Event("filled", { bubbles: true }));
  }

  function noteAsEdited({ target }) {
    const was = form.elements[`was-${target.name}`];
    if (was) was.disabled = true;
    if (target.type === "text" && line.textContent === line.dataset.saved) line.textContent = "";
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
    const newer = answer?.headers.get("Changed-Elsewhere");
    const isCurrent = fields() === body;
    if (newer && isCurrent) fill(newer);
    if (answer?.status === 204) {
      // More was entered meanwhile. The change that ends it will save it, and only then is "Saved" true.
      if (!isCurrent) return true;
      noteAsStored();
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
  form.addEventListener("input", noteAsEdited);
  form.addEventListener("filled", noteAsStored);
  form.addEventListener("submit", (event) => {
    if (mayBeSubmitted || event.submitter?.name) return; // a button with a name does more than save
    event.preventDefault();
    stored = null; // only the server knows whether another page has changed it
    save();
  });
  // A phone can put a page to sleep for good while a field is still being typed in.
  document.addEventListener("visibilitychange", () => document.hidden && fields() !== stored && save());
  if (editedEarly.some((input) => input !== document.activeElement || input.type !== "text")) save();
  return save;
}
