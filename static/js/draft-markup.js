// How a draft looks: the regions of the table that it takes over, built from the table's own cards.

import { cardsIn } from "./board.js";
import { isSet, couldMeld, lack } from "./melds.js";
import { say } from "./words.js";

const FRENCH_INDEX = { 10: "J", 11: "Q", 12: "K" };

function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== null) element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

const button = (attributes, ...children) => make("button", { type: "button", ...attributes }, ...children);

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
  named = (card) => this.source(card).dataset.name;
  feeds = (card) => this.source(card).classList.contains("feeds");
  face = (card) => this.source(card).querySelector("svg").cloneNode(true);

  /** What is printed in the corner of a card of this number, on the faces that are showing. */
  index = (number) => (this.table.querySelector('use[href*="/french."]') && FRENCH_INDEX[number]) || number;

  card(card, marks) {
    const attributes = {
      id: `card-${card}`,
      class: marks,
      "data-card": card,
      "data-edit": "tap",
      "aria-label": this.label(card),
      "aria-pressed": this.draft.chosen.includes(card),
    };
    return button(attributes, this.face(card));
  }

  /** A laid card leaves a gap, so that the other cards do not shift. Tapping the gap takes the card back. */
  hand() {
    const slot = (card) =>
      this.draft.held.includes(card)
        ? this.card(card, this.source(card).className)
        : button({
            id: `gap-${card}`,
            class: "card gap",
            "data-edit": "takeBack",
            value: card,
            "aria-label": say("takeBack", { card: this.named(card) }),
          });
    return this.region("hand", ...cardsIn(this.table.querySelector("#hand")).map(slot));
  }

  mine() {
    const { groups, chosen, centre } = this.draft;
    const group = (cards, index) => {
      const lacking = lack(cards);
      const open = chosen.some((card) => !cards.includes(card));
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

  middle() {
    const { chosen, otherWays, extras } = this.draft;
    const tool = (edit, disabled) =>
      button({ id: edit, class: "helper", "data-edit": edit, "aria-disabled": disabled }, say(edit));
    const picture = (meld) =>
      make("span", { class: "meld" }, ...meld.map((card) => make("span", { class: "card" }, this.face(card))));
    const chip = (edit, value, melds) =>
      button(
        { class: "offer-chip", "data-edit": edit, value, "aria-label": `${say(edit)}: ${melds.flat().map(this.label).join(", ")}` },
        make("span", {}, say(edit)),
        make("span", {}, ...melds.map(picture)),
      );
    const offers = [
      ...extras.map((extra, index) => chip("layAlso", index, [extra.cards])),
      ...otherWays.map((way, index) => chip("otherWay", index, way.cards)),
    ];
    return this.region(
      "middle",
      make("div", { class: "draft-tools" }, tool("newMeld", !chosen.length), tool("reset", false)),
      make("div", { class: "offers" }, ...offers),
      offers.length > 1 ? "" : this.table.querySelector("#stock").cloneNode(true),
    );
  }

  actions() {
    const { act, move, card, lacking, hasSeveralThrows } = this.draft;
    let label = say(lacking ? "unfinished" : "choose");
    if (hasSeveralThrows) label = say("chooseOne");
    if (move) label = card ? say(act === "take" ? "throw" : act, { card: this.named(card) }) : say("win");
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
    if (move) return say(this.feeds(card) ? "feeds" : "ready", { card: this.named(card) });
    if (chosen.length) return say(this.draft.hasSeveralThrows ? "layOrThrow" : "pickMeld");
    if (!lacking) return say("pickThrow");
    return say(lacking.kind, { ...lacking, numbers: lacking.missing?.map(this.index).join(", ") });
  }
}
