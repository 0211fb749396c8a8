// Cards travel from where they were to where they go, so that a turn can be followed.

const still = matchMedia("(prefers-reduced-motion: reduce)");
const CARDS = "#table [data-card]:not(.dead *)";
const EASE = "cubic-bezier(.2, .7, .3, 1)";

const placeOf = (element) => (element?.querySelector("svg") ?? element)?.getBoundingClientRect();
const find = (selector) => placeOf(document.querySelector(selector));
const zoneOf = (card) => card.closest("[data-zone]")?.dataset.zone;

/** Make a change to the table, and animate whichever cards it moved. */
export function glide(change, { quick = false } = {}) {
  if (still.matches || document.hidden) return change();
  const before = new Map([...document.querySelectorAll(CARDS)].map((card) => [card.dataset.card, placeOf(card)]));
  const centre = document.querySelector("#centre [data-card]");
  const leaving = centre && { card: centre.dataset.card, copy: centre.cloneNode(true), place: placeOf(centre) };
  const theirHand = find(".other .held");
  change();

  const cards = [...document.querySelectorAll(CARDS)];
  cards.forEach((card) => card.getAnimations().forEach((animation) => animation.cancel()));
  const took = leaving && document.querySelector(`.theirs [data-card="${leaving.card}"]`);
  const trips = cards.map((card, index) => {
    const fromStock = zoneOf(card) === "hand" || card.closest(".turned");
    const from = before.get(card.dataset.card) ?? ((fromStock && find("#stock .card")) || theirHand);
    // The opponent's throw waits for their take to land, and a deal comes card by card.
    let delay = took && zoneOf(card) === "centre" ? 380 : 0;
    if (zoneOf(card) === "hand" && !before.has(card.dataset.card)) delay = index * 30;
    return { card, from, to: placeOf(card), delay };
  });
  for (const { card, from, to, delay } of trips) {
    if (!from?.width || !to.width || Math.hypot(from.x - to.x, from.y - to.y) < 12) continue;
    // Only the picture travels: the control is already where the next tap will look for it.
    card.firstElementChild.animate([{ ...offset(from, to), opacity: delay ? 0 : 1 }, { transform: "none", transformOrigin: "0 0" }], {
      duration: quick ? 180 : 340,
      delay,
      easing: EASE,
      fill: "backwards",
    });
  }
  if (leaving && !cards.some((card) => card.dataset.card === leaving.card)) bury(leaving);
}

function offset(from, to) {
  const scale = from.width / to.width;
  return { transform: `translate(${from.x - to.x}px, ${from.y - to.y}px) scale(${scale})`, transformOrigin: "0 0" };
}

function bury({ copy, place }) {
  const pile = find(".dead .card");
  if (!pile) return;
  const picture = copy.firstElementChild;
  Object.assign(picture.style, {
    position: "fixed",
    left: `${place.x}px`,
    top: `${place.y}px`,
    width: `${place.width}px`,
    height: `${place.height}px`,
    pointerEvents: "none",
  });
  document.body.append(picture);
  const trip = picture.animate([{ transformOrigin: "0 0" }, { ...offset(pile, place), opacity: 0.2 }], { duration: 300, easing: EASE });
  trip.onfinish = trip.oncancel = () => picture.remove();
}
