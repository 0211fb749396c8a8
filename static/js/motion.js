// Animating cards from their old places to their new ones, so that a turn is easy to follow.

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const CARDS = "#table [data-card]:not(.dead *), #table [data-winning]";
const EASE = "cubic-bezier(.2, .7, .3, 1)";
const TRIP_MS = 340;

export const all = (selector) => [...document.querySelectorAll(selector)];
export const mayMove = () => !reducedMotion.matches && !document.hidden;
export const placeOf = (element) => (element?.querySelector("svg") ?? element)?.getBoundingClientRect();
const find = (selector) => placeOf(document.querySelector(selector));

const keyOf = ({ dataset }) => dataset.card ?? `winning ${dataset.winning}`;
const handNumber = () => document.querySelector('#turn [name="hand"]')?.value;

/** Make a change to the table, and animate whichever cards it moved. */
export function glide(change, { quick = false } = {}) {
  if (!mayMove()) return change();
  const before = new Map(all(CARDS).map((card) => [keyOf(card), placeOf(card)]));
  const centre = document.querySelector("#centre [data-card]");
  const last = centre && { card: centre.dataset.card, picture: centre.firstElementChild.cloneNode(true) };
  const hand = handNumber();
  change();
  if (handNumber() !== hand) return; // moments.js animates a new deal

  // Measure every card first, since one that has started to move is no longer in its place.
  const trips = all(CARDS).map((card) => {
    const known = before.get(keyOf(card)) ?? before.get(card.dataset.winning);
    return { card, isNew: !known, from: known ?? sourceOf(card), to: placeOf(card) };
  });
  for (const { card, isNew, from, to } of trips) {
    if (isNew && card.closest(".turned")) turnOver(card);
    else if (from?.width && to.width && Math.hypot(from.x - to.x, from.y - to.y) > 12) {
      // A thrown card starts to move only after the cards of the take have landed.
      arrive(card, from, { duration: quick ? TRIP_MS / 2 : TRIP_MS, delay: isNew && card.closest("#centre") ? TRIP_MS : 0 });
    }
  }
  if (last && !trips.some(({ card }) => card.dataset.card === last.card)) {
    send(last.picture, before.get(last.card), find(".dead .card"));
  }
}

/** Where a card that was not in sight comes from. */
function sourceOf(card) {
  if (card.closest("#hand")) return find("#stock .card");
  if (card.closest("#result")) return find(".winner .portrait");
  const seat = card.closest(".seat") ?? document.querySelector(".seat .taken")?.closest(".seat");
  return placeOf(seat?.querySelector(".portrait"));
}

/** The keyframe that makes something at `place` look as if it were at `other`, and lets taps pass through it. */
function shifted(place, other, squeeze = 1) {
  const scale = other.width / place.width;
  const x = other.x - place.x + (other.width * (1 - squeeze)) / 2;
  const transform = `translate(${x}px, ${other.y - place.y}px) scale(${scale * squeeze}, ${scale})`;
  return { transform, transformOrigin: "0 0", pointerEvents: "none" };
}

/**
 * Animate a card from `from` to its place. Only its picture moves, so the button can be tapped in its new
 * place at once.
 */
export function arrive(card, from, { duration = TRIP_MS, delay = 0 } = {}) {
  const place = placeOf(card);
  const frames = [{ ...shifted(place, from), opacity: delay ? 0 : 1 }, { opacity: 1, offset: 0.1 }, shifted(place, place)];
  card.firstElementChild.animate(frames, { duration, delay, easing: EASE, fill: "backwards" });
}

/** Animate turning a card: its back slides from the stock and narrows to an edge, then its face widens. */
export function turnOver(card, delay = 0) {
  const [back, place] = [document.querySelector("#stock .card > svg"), placeOf(card)];
  const half = TRIP_MS * 0.6;
  if (back) {
    const from = placeOf(back);
    float(back.cloneNode(true), from, [shifted(from, from), shifted(from, place, 0)], { duration: half, delay, easing: "ease-in" });
  }
  const opening = { duration: half, delay: delay + half, easing: "ease-out", fill: "backwards" };
  card.firstElementChild.animate([shifted(place, place, 0), shifted(place, place)], opening);
}

/** Move a picture from one place to another, and fade it out there. */
export function send(picture, from, to, { duration = TRIP_MS, delay = 0 } = {}) {
  if (!from?.width || !to?.width) return;
  const frames = [shifted(from, from), { opacity: 1, offset: 0.85 }, { ...shifted(from, to), opacity: 0 }];
  float(picture, from, frames, { duration, delay, easing: "ease-in-out" });
}

/** Show a picture over the page until its animation ends. Taps pass through it. */
export function float(picture, { x, y, width, height }, frames, timing) {
  const box = { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` };
  Object.assign(picture.style, { ...box, position: "fixed", zIndex: 4, pointerEvents: "none" });
  picture.setAttribute("aria-hidden", true);
  document.body.append(picture);
  const trip = picture.animate(frames, timing);
  trip.onfinish = trip.oncancel = () => picture.remove();
}
