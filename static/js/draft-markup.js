// How a draft looks: the regions of the table that it takes over, built from the table's own cards.

import { cardsIn, nameOf } from "./board.js";
import { button, make } from "./markup.js";
import { isSet, couldMeld, lack } from "./melds.js";
import { say } from "./words.js";

const FRENCH_INDEX = { 10: "J", 11: "Q", 12: "K" };

function captionFor(cards, lacking) {
  if (lacking) return lacking.count ? "short" : "notAMeld";
  if (!isSet(cards)) return "run";
  return cards.length === 4 ? "setOfFour" : "set";
}

export class DraftMarkup {
  /** `table` is the board with no draft on it. */
  constructor(table, draft) {
    this.table = table;
    this.draft = draft;
  }

  regions() {
    const shared = [this.hand(), this.actions()];
    return this.draft.act === "take" ? [this.middle(), this.mine(), ...shared] : shared;
  }

  region(id, ...children) {
    const original = this.table.querySelector(`#${id}`);
    const region = original.cloneNode();
    region.dataset.draft = "";
    region.append(original.querySelector("h2")?.cloneNode(true) ?? "", ...children);
    return region;
  }

  source = (card) => this.table.querySelector(`[data-card="${card}"]`);
  label = (card) => this.source(card).getAttribute("aria-label");
  feeds = (card) => this.source(card).classList.contains("feeds");
  face = (card) => this.source(card).querySelector("svg").cloneNode(true);

  /** What is printed in the corner of a card of this number, on the faces that are showing. */
  index = (number) => (this.table.querySelector('use[href*="/french."]') && FRENCH_INDEX[number]) || number;

  card(card, marks, tag = "") {
    const attributes = {
      id: `card-${card}`,
      class: marks,
      "data-card": card,
      "data-edit": "tap",
      "aria-label": this.label(card),
      "aria-pressed": this.draft.chosen.includes(card) || this.draft.card === card,
    };
    return button(attributes, this.face(card), tag);
  }

  /** A card that could be thrown says so if it fits a meld across the table. */
  loose(card) {
    const source = this.source(card);
    if (!this.feeds(card) || this.draft.act !== "take") return this.card(card, source.className, source.querySelector(".tag")?.cloneNode(true));
    const marked = this.card(card, source.className, make("small", { class: "tag warning" }, say("risky")));
    marked.setAttribute("aria-label", `${this.label(card)}, ${say("risky")}`);
    return marked;
  }

  hand() {
    const { held, thrown } = this.draft;
    const cards = cardsIn(this.table.querySelector("#hand")).filter((card) => held.includes(card) && card !== thrown);
    return this.region("hand", ...cards.map((card) => this.loose(card)));
  }

  mine() {
    const { groups, chosen, centre, thrown } = this.draft;
    const group = (cards, index) => {
      const lacking = lack(cards);
      const open = !thrown && chosen.some((card) => !cards.includes(card));
      const inviting = open && couldMeld([...cards, ...chosen]);
      const name = say(captionFor(cards, lacking), lacking);
      const caption = button(
        {
          id: `group-${index}`,
          class: inviting ? "caption inviting" : "caption",
          "data-edit": "put",
          value: index,
          "aria-disabled": !open,
          "aria-label": `${open ? `${say("here")}: ` : ""}${name}, ${cards.map(this.label).join(", ")}`,
        },
        inviting ? `+ ${name}` : name,
      );
      const meld = cards.map((card) => this.card(card, card === centre ? "card taken" : "card"));
      return make("div", { class: lacking ? "group lacking" : "group" }, make("div", { class: "meld" }, ...meld), caption);
    };
    return this.region("mine", ...groups.map(group));
  }

  /** The cloth has the place for the throw, and beside it only those tools that would do something now. */
  middle() {
    const { draft } = this;
    const { chosen, held, thrown, otherWay, extra } = draft;
    const isRegrouping = chosen.some((card) => !held.includes(card));
    const tool = (edit) => button({ id: edit, class: "helper", "data-edit": edit }, say(edit));
    const stock = this.table.querySelector("#stock").cloneNode(true);
    const left = [otherWay && !isRegrouping ? this.offer("otherWay", draft.withCentre(otherWay)) : stock];
    if (chosen.length && !thrown && draft.couldMeld(chosen)) left.unshift(tool("newMeld"));
    const right = [draft.returnable.length ? tool("takeBack") : "", extra && !isRegrouping ? this.offer("layAlso", extra.cards) : ""];
    const side = (tools) => make("div", { class: "draft-tools" }, ...tools);
    return held.length ? this.region("middle", side(left), this.throwingPlace(), side(right)) : this.region("middle", ...left, ...right);
  }

  offer(edit, cards) {
    const picture = make("span", { class: "meld" }, ...cards.map((card) => make("span", { class: "card" }, this.face(card))));
    const label = `${say(edit)}: ${cards.map(this.label).join(", ")}`;
    return button({ id: edit, class: "offer-chip", "data-edit": edit, "aria-label": label }, make("span", {}, say(edit)), picture);
  }

  throwingPlace() {
    const { thrown, card } = this.draft;
    const gap = button({ id: "throwOut", class: "card gap", "data-edit": "throwOut", "aria-disabled": !card }, say("throwHere"));
    return make("div", { class: "throwing", "data-zone": "throw" }, thrown ? this.card(thrown, "card") : gap);
  }

  actions() {
    const { act, move, card, lacking, hasSeveralThrows } = this.draft;
    let label = say(lacking ? "unfinished" : "choose");
    if (hasSeveralThrows) label = say("chooseOne");
    if (move) label = card ? say(act === "take" ? "throw" : act, { card: nameOf(card) }) : say("win");
    const cancel = button({ id: "left", class: "button", "data-action": "cancel-draft" }, say("cancel"));
    const confirm = button(
      {
        id: "right",
        class: move ? "button gold" : "button",
        type: move ? "submit" : "button",
        name: "do",
        value: move ?? "",
        "data-action": "confirm",
        "aria-disabled": !move,
      },
      label,
    );
    return this.region("actions", ...(act === "give" ? [] : [cancel]), confirm);
  }

  /** What to do next, for the news line. It is empty in a cambio, whose own news already says so. */
  guide() {
    const { act, move, card, chosen, lacking } = this.draft;
    if (act !== "take") return act === "swap" ? say("pickSwap") : "";
    if (move && !card) return say("wins");
    if (move) return say(this.feeds(card) ? "feeds" : "ready", { card: nameOf(card) });
    if (chosen.length) return say(this.draft.hasSeveralThrows ? "layOrThrow" : "pickMeld");
    if (!lacking) return say("pickThrow");
    return say(lacking.kind, { ...lacking, numbers: lacking.missing?.map(this.index).join(", ") });
  }
}
