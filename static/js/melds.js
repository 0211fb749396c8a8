// Just enough of the rules to sort a group and say what some cards lack. The server judges the take.

const NUMBERS = [1, 2, 3, 4, 5, 6, 7, 10, 11, 12];
const SUITS = "oceb";
const LONGEST_RUN = 8;

const last = (items) => items[items.length - 1];
const suit = (card) => last(card);
const rank = (card) => NUMBERS.indexOf(parseInt(card));
const allShare = (cards, feature) => cards.every((card) => feature(card) === feature(cards[0]));

const sorted = (cards) =>
  [...cards].sort((a, b) => SUITS.indexOf(suit(a)) - SUITS.indexOf(suit(b)) || rank(a) - rank(b));

export const DECK = [...SUITS].flatMap((each) => NUMBERS.map((number) => number + each));

const SETS = NUMBERS.map((number) => [...SUITS].map((each) => number + each)).flatMap((four) => [
  four,
  ...four.map((left) => four.filter((card) => card !== left)),
]);
// A run of more than five is two shorter ones.
const RUNS = DECK.flatMap((first, place) => [3, 4, 5].filter((size) => rank(first) + size <= NUMBERS.length).map((size) => DECK.slice(place, place + size)));
const MELDS = [...SETS, ...RUNS];

/** Whether all of the `required` cards can lie in melds, with the help of any of the `optional` ones. */
export function canLay(required, optional) {
  const isThere = (card) => required.includes(card) || optional.includes(card);
  const leavesTheRest = (meld) => canLay(...[required, optional].map((cards) => cards.filter((card) => !meld.includes(card))));
  return !required.length || MELDS.some((meld) => meld.includes(required[0]) && meld.every(isThere) && leavesTheRest(meld));
}

/** Whether the cards could ever share a meld. */
export const couldMeld = (cards) => allShare(cards, suit) || allShare(cards, rank);

export const isSet = (cards) => allShare(cards, rank);

/** What keeps a sorted group from being a meld, or null if it is one. */
export function lack(cards) {
  if (!couldMeld(cards)) return { kind: "lacksKin" };
  const span = isSet(cards) ? [] : NUMBERS.slice(rank(cards[0]), rank(last(cards)) + 1);
  const missing = span.filter((number) => !cards.includes(number + suit(cards[0])));
  if (missing.length) return { kind: "lacksLink", missing, count: missing.length };
  return cards.length < 3 ? { kind: "lacksCards", count: 3 - cards.length } : null;
}

/** Sort a group. Nine or ten in a row lie as two runs. */
export function settle(cards) {
  const group = sorted(cards);
  return group.length > LONGEST_RUN && !lack(group) ? [group.slice(0, 5), group.slice(5)] : [group];
}

/** The longest sets and runs among loose cards. */
export function meldsAmong(cards) {
  const sets = NUMBERS.map((_, place) => sorted(cards.filter((card) => rank(card) === place)));
  const runs = [];
  for (const card of sorted(cards)) {
    const before = last(last(runs) ?? []);
    if (before && suit(before) === suit(card) && rank(before) + 1 === rank(card)) last(runs).push(card);
    else runs.push([card]);
  }
  return [...sets, ...runs].filter((meld) => meld.length >= 3);
}

export const readLayout = (text) => text.split(" ").map((meld) => meld.split("-"));

/** The server's suggested layouts, from the text of `data-ways`. */
export const readWays = (text = "") => text.split("|").filter(Boolean).map(readLayout);
