// Opening, editing and closing the draft on the page. The other players see none of it.

import { cardsIn, centreCard, redraw, served } from "./board.js";
import { Draft, Pick } from "./draft.js";
import { DraftMarkup } from "./draft-markup.js";
import { putDown } from "./hand.js";
import { readLayout, readWays } from "./melds.js";
import { guardTaps } from "./taps.js";
import { announce, notify } from "./words.js";

const EDITS = {
  tap: (draft, control) => draft.tap(control.dataset.card),
  put: (draft, control) => draft.put(Number(control.value)),
  newMeld: (draft) => draft.put(),
  takeBack: (draft) => draft.takeBack(),
  throwOut: (draft) => draft.throwOut(),
  otherWay: (draft) => draft.lay(draft.otherWay),
  layAlso: (draft) => draft.put(draft.extra.index, draft.extra.cards),
};

let draft = null;
let edited = false;
let hintedMove = "";

// Confirm appears where Take was, and a hinted or winning draft is complete from the start.
// Without this guard, a double tap on Take would confirm it.
const startTapGuard = guardTaps('[data-action="confirm"]', () => !edited);

export const currentDraft = () => draft;
export const isDrafting = () => draft !== null;
export const hasHint = () => hintedMove !== "";

/** Set the move, in notation, that drafts open with. */
export function setHint(move) {
  hintedMove = move;
}

/** `wanted` are cards that the player has shown they mean to meld the centre card with. */
export function openDraft(act, wanted) {
  const chosen = putDown();
  const hand = cardsIn(served.querySelector("#hand"));
  draft =
    act === "take"
      ? new Draft({
          hand,
          lying: [...served.querySelectorAll("#mine .meld")].map(cardsIn),
          centre: centreCard(served),
          ways: readWays(served.querySelector("#actions").dataset.ways),
          wanted: wanted ?? chosen,
        })
      : new Pick(act, hand);
  if (hintedMove.startsWith(act)) {
    const [melds, card] = hintedMove.slice(act.length + 1).split(" throw ");
    if (act === "take") draft.lay(readLayout(melds));
    draft.chosen = act === "take" ? (card ? [card] : []) : [melds];
  }
  redraw({ quick: true });
  edited = false;
  startTapGuard(); // after the redraw, which on a slow phone could use up the guard's whole time
}

/** Forget the draft. The caller then redraws. */
export function closeDraft() {
  draft = null;
  showGuide("");
}

export function layDraft(board) {
  if (!draft) return;
  const markup = new DraftMarkup(board, draft);
  showGuide(markup.guide());
  for (const region of markup.regions()) board.querySelector(`#${region.id}`).replaceWith(region);
}

function showGuide(text) {
  const guide = document.getElementById("guide");
  if (!guide) return;
  if (text && text !== guide.textContent) announce(text);
  guide.textContent = text;
  guide.hidden = !text;
}

/** Make a change to the draft, and show it. */
export function edit(change) {
  notify();
  edited = true;
  change();
  redraw({ quick: true });
}

document.addEventListener("click", ({ target }) => {
  const control = target.closest("[data-edit]");
  if (!draft || !control || control.closest('[aria-disabled="true"], [data-sent]')) return;
  edit(() => EDITS[control.dataset.edit](draft, control));
});
