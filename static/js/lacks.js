// Saying what some cards lack to make a meld. It goes only by the cards that the reader can see.

import { cardsIn, nameOf, served } from "./board.js";
import { canLay, DECK } from "./melds.js";
import { say } from "./words.js";

const MOST_NAMED = 4; // more would not fit on the news line

export const listed = (cards, type = "conjunction") => new Intl.ListFormat(document.documentElement.lang, { type }).format(cards.map(nameOf));

/** The cards that would each let these go down, along with all that is down already. */
export function completing(cards, hand, lying) {
  const own = [...cards, ...hand, ...lying];
  return DECK.filter((card) => !own.includes(card) && canLay([card, ...cards, ...lying], hand));
}

export function whatIsLacking(cards) {
  const hand = cardsIn(served.querySelector("#hand")).filter((card) => !cards.includes(card));
  const lying = cardsIn(served.querySelector("#mine"));
  if (canLay([...cards, ...lying], hand)) return say("meldsAlready", { cards: listed(cards) });
  const lacking = completing(cards, hand, lying);
  const toCome = lacking.filter((card) => !served.querySelector(`:is(.theirs, #dead) [data-card="${card}"]`));
  if (toCome.length) return say("lacksOne", { cards: listed(cards), lacking: listed(toCome.slice(0, MOST_NAMED), "disjunction") });
  return say(lacking.length ? "lacksPlayed" : "lacksSeveral", { cards: listed(cards) });
}
