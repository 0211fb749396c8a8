// Taps on the table's cards and piles, and on buttons that are off. Each either acts or says why it cannot.

import { cardsIn, centreCard, served, table } from "./board.js";
import { isDrafting } from "./drafting.js";
import { whatIsLacking } from "./lacks.js";
import { readWays } from "./melds.js";
import { guardTaps } from "./taps.js";
import { notify, say } from "./words.js";

/** Call at each move. A tap that was meant for the turn before must not pass this one. */
export const turnChanged = guardTaps("#stock", () => Boolean(control("pass")));

const control = (action) => table().querySelector(`[data-action="${action}"]`);
const textOf = (id) => document.getElementById(id)?.textContent;
const repeatQuestion = () => notify(textOf("guide") || textOf("asked") || textOf("said"));
const tell = (key) => () => notify(say(key));

// These click the button, so that its guard against a double tap applies.
const press = (action, otherwise) => () => (control(action) ? control(action).click() : otherwise());

export function explainCentre() {
  if (served.querySelector(".no-use")) notify(whatIsLacking([centreCard(served)]));
  else if (control("take")) notify(say("dragToTake"));
  else repeatQuestion();
}

/** The stock lies beside the centre card, and a finger that misses must not give the win away. */
function tapStock() {
  const [best = []] = readWays(served.querySelector("#actions").dataset.ways);
  const wins = served.querySelector(".takeable") && cardsIn(served.querySelector("#hand")).every((card) => best.flat().includes(card));
  if (wins && !isDrafting()) notify(say("thatWins"));
  else press("pass", repeatQuestion)();
}

const ANSWERS = [
  ["#stock", tapStock],
  ["#centre", press("take", explainCentre)],
  [".no-use", explainCentre],
  [':is(#peek, #swap)[aria-disabled="true"]', tell("oneCheat")],
  ['[aria-disabled="true"]', repeatQuestion],
  ["#mine:not([data-draft]) .meld", tell("myMelds")],
  [".theirs .meld", tell("theirMelds")],
  ["#dead > p", tell("dead")],
];

// In the capture phase, before any other listener has redrawn what was tapped.
document.getElementById("play").addEventListener(
  "click",
  ({ target }) => served.dataset.status.endsWith("-move") && ANSWERS.find(([selector]) => target.closest(selector))?.[1](),
  true,
);
