// A take in the making: which cards lie in which group, and which are chosen. No DOM here.

import { couldMeld, lack, meldsAmong, settle } from "./melds.js";

export class Draft {
  act = "take";

  /** `ways` are the server's suggested layouts, best first. */
  constructor({ lying, hand, centre, ways }) {
    Object.assign(this, { lying, hand, centre, ways });
    this.reset();
  }

  reset() {
    this.lay(this.ways[0] ?? [...this.lying, [this.centre]]);
  }

  lay(layout) {
    this.groups = layout.filter((group) => group.length).flatMap(settle);
    this.chosen = [];
  }

  /** The cards still in hand. */
  get held() {
    return this.hand.filter((card) => !this.groups.flat().includes(card));
  }

  tap(card) {
    const index = this.groups.findIndex((group) => group.includes(card));
    const group = this.groups[index];
    const fromElsewhere = group && this.chosen.length && !group.some((c) => this.chosen.includes(c));
    if (fromElsewhere && couldMeld([...group, ...this.chosen])) this.put(index);
    else if (this.chosen.includes(card)) this.chosen = this.chosen.filter((c) => c !== card);
    // A card that cannot be laid with those chosen is a change of mind, as when choosing a throw.
    else this.chosen = this.couldMeld([...this.chosen, card]) ? [...this.chosen, card] : [card];
  }

  /** Whether the player has what it takes to lay these cards in one meld. */
  couldMeld(cards) {
    const melds = meldsAmong([...this.groups.flat(), ...this.held]);
    return melds.some((meld) => cards.every((card) => meld.includes(card)));
  }

  /** Move cards to a group; with no index, to a new one. */
  put(index = this.groups.length, cards = this.chosen) {
    const groups = [...this.groups, []].map((group) => group.filter((c) => !cards.includes(c)));
    groups[index].push(...cards);
    this.lay(groups);
  }

  takeBack(card) {
    this.lay(this.groups.map((group) => group.filter((c) => c !== card)));
  }

  /** Suggested layouts other than the one on the table, each by the melds that it would change. */
  get otherWays() {
    const now = this.groups.map(String);
    return this.ways
      .map((layout) => ({ layout, cards: layout.filter((meld) => !now.includes(String(meld))) }))
      .filter(({ cards }) => cards.length);
  }

  /** What else the hand could lay: whole melds, and single cards that extend one. */
  get extras() {
    const extensions = this.held.flatMap((card) => {
      const index = this.groups.findIndex((group) => settle([...group, card]).every((g) => !lack(g)));
      return index < 0 ? [] : [{ index, cards: [card] }];
    });
    return [...meldsAmong(this.held).map((cards) => ({ cards })), ...extensions];
  }

  get lacking() {
    return this.groups.map(lack).find(Boolean);
  }

  /** The card to throw: always one that was tapped, so that no take is confirmed unseen. */
  get card() {
    const { held, chosen } = this;
    return chosen.length === 1 && held.includes(chosen[0]) ? chosen[0] : null;
  }

  /** Whether all that keeps the take from being whole is that several cards could be the throw. */
  get hasSeveralThrows() {
    const { held, chosen } = this;
    return !this.lacking && chosen.length > 1 && chosen.every((card) => held.includes(card));
  }

  /** The take in the engine's notation, or null until it is whole. */
  get move() {
    if (this.lacking || (this.held.length && !this.card)) return null;
    const melds = this.groups.map((group) => group.join("-")).join(" ");
    return this.card ? `take ${melds} throw ${this.card}` : `take ${melds}`;
  }
}

/** One card from the hand, to give in a cambio or to swap with the stock. */
export class Pick {
  chosen = [];

  constructor(act, hand) {
    Object.assign(this, { act, hand, held: hand });
  }

  tap(card) {
    this.chosen = card === this.card ? [] : [card];
  }

  get card() {
    return this.chosen[0];
  }

  get move() {
    return this.card ? `${this.act} ${this.card}` : null;
  }
}
