// Where a dragged card can land, and what it does there. No landing makes a move: Confirm does.

import { explainCentre } from "./answers.js";
import { cardsIn, redraw, table } from "./board.js";
import { currentDraft, edit, isDrafting, openDraft } from "./drafting.js";
import { moveCard, MY_CARDS } from "./hand.js";
import { couldMeld } from "./melds.js";
import { all } from "./motion.js";
import { notify, say } from "./words.js";

/** The smallest box that holds all of these elements. */
function boxAround(elements) {
  const boxes = elements.map((element) => element.getBoundingClientRect());
  const furthest = (side, pick) => pick(...boxes.map((box) => box[side]));
  return { left: furthest("left", Math.min), top: furthest("top", Math.min), right: furthest("right", Math.max), bottom: furthest("bottom", Math.max) };
}

const landing = (selector, label, land) => ({ box: boxAround(all(selector)), label: label && say(label), land });

/** The news lies on the foot of the cloth, except on a phone on its side. */
const cloth = () => (all("#middle")[0].offsetLeft === all("#news")[0].offsetLeft ? "#middle, #news" : "#middle");

const beneath = ({ x, y }, selector) => document.elementsFromPoint(x, y).find((each) => each.matches(selector));

/** Each has a `box`, a `label`, and `land(point, home)`. Where two overlap, the earlier one counts. */
export function landingsOf(element) {
  const { card } = element.dataset;
  const isSent = "sent" in table().dataset;
  if (element.closest("#centre")) {
    return all('[data-action="take"]').length && !isSent ? [landing("#news, #hand, #actions", "dropToTake", take)] : [];
  }
  const inHand = element.closest("#hand") ? [landing("#hand", "", (point, home) => moveCard(card, nearest(point, card, home)))] : [];
  return isDrafting() && !isSent ? [...inHand, ...inDraft(currentDraft(), card, inHand.length > 0)] : inHand;
}

function inDraft(draft, card, isInHand) {
  const edits = (change) => () => edit(change);
  if (draft.act !== "take") return [landing(cloth(), "dropToChoose", edits(() => (draft.chosen = [card])))];
  const landings = draft.groups.flatMap((group, index) =>
    !group.includes(card) && couldMeld([...group, card])
      ? [landing(`#mine .group:nth-of-type(${index + 1})`, "", edits(() => draft.put(index, [card])))]
      : [],
  );
  if (draft.couldMeld([card])) landings.push(landing("#mine", "newMeld", (point) => beginMeld(draft, card, point)));
  if (!draft.hand.includes(card)) return landings;
  if (!isInHand) landings.push(landing("#hand, #actions", "takeBack", edits(() => draft.takeBack([card]))));
  return [...landings, landing(cloth(), "dropToThrow", edits(() => draft.throwOut(card)))];
}

/** A card that is dropped on its own group, or on one that it cannot join, begins no meld. */
function beginMeld(draft, card, point) {
  const group = beneath(point, ".group");
  if (!group) return edit(() => draft.put(undefined, [card]));
  if (!cardsIn(group).includes(card)) notify(say("lacksKin"));
  redraw({ quick: true });
}

/** If the card was dropped on one of my melds, the draft begins with it there. */
function take(point) {
  const meld = beneath(point, "#mine .meld");
  notify();
  openDraft("take", meld && cardsIn(meld));
}

/** The card in my hand whose place is nearest. `home` is the dragged card's own. */
function nearest({ x, y }, dragged, home) {
  const away = (box) => Math.hypot(x - box.x - box.width / 2, y - box.y - box.height / 3);
  const places = all(MY_CARDS).map((each) => [each.dataset.card, away(each.dataset.card === dragged ? home : each.getBoundingClientRect())]);
  return places.sort((a, b) => a[1] - b[1])[0][0];
}

/** For a card that was dropped where it cannot land. */
export function sayWhyNot(element) {
  if (element.closest("#centre")) explainCentre();
  else notify(say(isDrafting() ? "dropElsewhere" : "takeFirst"));
}
