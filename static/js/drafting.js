// Opening, editing and closing the draft on the page. The opponent sees none of it.

import { Draft, Pick } from "./draft.js";
import { DraftMarkup } from "./draft-markup.js";
import { readLayout } from "./melds.js";
import { morph } from "./morph.js";
import { glide } from "./motion.js";
import { guardTaps } from "./taps.js";
import { announce, notify } from "./words.js";

const EDITS = {
  tap: (draft, control) => draft.tap(control.dataset.card),
  put: (draft, control) => draft.put(Number(control.value)),
  newMeld: (draft) => draft.put(),
  reset: (draft) => draft.reset(),
  takeBack: (draft, control) => draft.takeBack(control.value),
  otherWay: (draft, control) => draft.lay(draft.otherWays[control.value].layout),
  layAlso: (draft, control) => {
    const { index, cards } = draft.extras[control.value];
    draft.put(index, cards);
  },
};

let markup = null;
let edited = false;

// Confirm appears where Take was, and a hinted or winning draft is whole from the start.
const opened = guardTaps('[data-action="confirm"]', () => !edited);

export const isDrafting = () => markup !== null;

/** `hinted` is a move, in notation, to open with. */
export function openDraft(table, act, hinted = "") {
  const cardsIn = (root) => [...root.querySelectorAll("[data-card]")].map((card) => card.dataset.card);
  const hand = cardsIn(table.querySelector("#hand"));
  const draft =
    act === "take"
      ? new Draft({
          hand,
          lying: [...table.querySelectorAll("#mine .meld")].map(cardsIn),
          centre: cardsIn(table.querySelector("#centre"))[0],
          ways: table.querySelector("#actions").dataset.ways.split("|").filter(Boolean).map(readLayout),
        })
      : new Pick(act, hand);
  if (hinted.startsWith(act)) {
    const [melds, card] = hinted.slice(act.length + 1).split(" throw ");
    if (act === "take") draft.lay(readLayout(melds));
    draft.chosen = act === "take" ? (card ? [card] : []) : [melds];
  }
  markup = new DraftMarkup(table, draft);
  draw();
  edited = false;
  opened();
}

/** Forget the draft. The caller then shows a table over it. */
export function closeDraft() {
  markup = null;
  showGuide("");
}

function draw() {
  glide(() => markup.regions().forEach((region) => morph(document.getElementById(region.id), region)), { quick: true });
  showGuide(markup.guide());
}

function showGuide(text) {
  const guide = document.getElementById("guide");
  if (!guide) return;
  if (text && text !== guide.textContent) announce(text);
  guide.textContent = text;
  guide.hidden = !text;
}

document.addEventListener("click", ({ target }) => {
  const control = target.closest("[data-edit]");
  if (!markup || !control || control.closest('[aria-disabled="true"], [data-sent]')) return;
  notify();
  edited = true;
  EDITS[control.dataset.edit](markup.draft, control);
  draw();
  // A control that has done its work may be gone, and the keyboard must not be left nowhere.
  if (document.activeElement === document.body) document.getElementById("reset")?.focus();
});
