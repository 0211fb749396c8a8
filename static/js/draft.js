// A draft is a take that the player is still arranging: which cards lie in which group, and which are chosen.
// This module does not touch the DOM.

import { couldMeld, lack, meldsAmong, settle } from "./melds.js";

export class Draft {
  act = "take";

  /**
   * `ways` are the server's suggested layouts, best first: one for each meld that the centre card could join.
   * Unless the first wins, the draft begins with one that puts it with the `wanted` cards.
   */
  constructor({ lying, hand, centre, ways, wanted = [] }) {
    Object.assign(this, { hand, centre, ways });
    this.lay(ways[0] ?? [...lying, [centre]]);
    const way = ways.find((layout) => wanted.every((card) => this.withCentre(layout).includes(card)));
    if (way && this.held.length) this.lay(way);
  }

  withCentre = (layout) => layout.find((group) => group.includes(this.centre));

  lay(layout) {
    this.groups = layout.filter((group) => group.length).flatMap(settle);
    this.chosen = [];
    this.thrown = null; // the throw, once it has left the hand for the cloth
  }

  /** The cards still in hand. */
  get held() {
    return this.hand.filter((card) => !this.groups.flat().includes(card));
  }

  tap(card) {
    if (this.thrown === card) return this.lay(this.groups);
    if (this.thrown) this.lay(this.groups);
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

  /** Those of the chosen cards that were laid from the hand, and so can go back to it. */
  get returnable() {
    return this.chosen.filter((card) => this.hand.includes(card) && !this.held.includes(card));
  }

  takeBack(cards = this.returnable) {
    this.lay(this.groups.map((group) => group.filter((c) => !cards.includes(c))));
  }

  throwOut(card = this.card) {
    this.takeBack([card]);
    this.chosen = [(this.thrown = card)];
  }

  /** The next suggested layout that does more than lengthen the centre card's meld. None if this one wins. */
  get otherWay() {
    if (!this.held.length && !this.lacking) return undefined;
    const { ways, withCentre } = this;
    const meld = withCentre(this.groups);
    const next = ways.findIndex((layout) => `${withCentre(layout)}` === `${meld}`) + 1;
    const differs = (layout) => lack(meld) || !meld.every((card) => withCentre(layout).includes(card));
    return [...ways.slice(next), ...ways.slice(0, next)].find(differs);
  }

  /** One more thing that the hand could lay: a whole meld, or a card that extends one. */
  get extra() {
    const extensions = this.held.flatMap((card) => {
      const index = this.groups.findIndex((group) => settle([...group, card]).every((g) => !lack(g)));
      return index < 0 ? [] : [{ index, cards: [card] }];
    });
    return [...meldsAmong(this.held).map((cards) => ({ cards })), ...extensions][0];
  }

  get lacking() {
    return this.groups.map(lack).find(Boolean);
  }

  /** The card to throw: the only one left, or else the one chosen card, so that no throw is confirmed unseen. */
  get card() {
    const { held, chosen } = this;
    if (held.length === 1 && !this.lacking) return held[0];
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
