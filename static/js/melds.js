// Just enough of the rules to sort a group and say what it lacks. The server judges the take.

const NUMBERS = [1, 2, 3, 4, 5, 6, 7, 10, 11, 12];
const SUITS = "oceb";
const LONGEST_RUN = 8;

const last = (items) => items[items.length - 1];
const suit = (card) => last(card);
const rank = (card) => NUMBERS.indexOf(parseInt(card));
const allShare = (cards, feature) => cards.every((card) => feature(card) === feature(cards[0]));

const sorted = (cards) =>
  [...cards].sort((a, b) => SUITS.indexOf(suit(a)) - SUITS.indexOf(suit(b)) || rank(a) - rank(b));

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
