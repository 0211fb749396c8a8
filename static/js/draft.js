// A draft is a take that the player is still arranging: which cards lie in which group, and which are chosen.
// This module does not touch the DOM.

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
    // A card that cannot meld with those chosen replaces them, as when the player picks another throw.
    else this.chosen = this.couldMeld([...this.chosen, card]) ? [...this.chosen, card] : [card];
  }

  /** Whether the player has the cards for a meld that includes all of these. */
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

  /** The suggested layouts other than the current one, each with the melds in which it differs. */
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

  /** The card to throw. It must be the one chosen card, so that no throw is confirmed unseen. */
  get card() {
    const { held, chosen } = this;
    return chosen.length === 1 && held.includes(chosen[0]) ? chosen[0] : null;
  }

  /** Whether the melds are complete, but more than one card in hand is chosen as the throw. */
  get hasSeveralThrows() {
    const { held, chosen } = this;
    return !this.lacking && chosen.length > 1 && chosen.every((card) => held.includes(card));
  }

  /** The take in the engine's notation, or null until it is complete. */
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
