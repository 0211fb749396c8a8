// Animations and sounds for the big moments: the deal, a force, winning the beans and the end of a match.

import { centreCard, field } from "./board.js";
import { all, arrive, float, mayMove, placeOf, send, turnOver } from "./motion.js";
import { play } from "./sound.js";

const BETWEEN_CARDS = 65; // milliseconds
const BEFORE_BEANS = 900; // the winning melds land first
const CONFETTI = ["#d63c7c", "#f5c231", "#2f9c7c", "#ee7b23", "#fbf5e6", "#4aa3df"];

/** Call once the board `next` has taken the place of `previous`, if the turn has changed. */
export function markMoment(next, previous) {
  const { status, phase } = next.dataset;
  if (status === "waiting") return;
  if (status === "over") return end(next);
  if (field(next, "hand") !== field(previous, "hand")) return deal();
  if (phase === "forced" && previous.dataset.phase !== "forced") force();
  else play(next.querySelector(".turned") && centreCard(next) !== centreCard(previous) ? "turn" : "card");
  // The computer answers at once, so against it a chime for every turn would only nag.
  const isAwaited = document.body.matches(".may-talk") || document.hidden || next.querySelector(".takeable");
  if (status === "your-move" && previous.dataset.status !== "your-move" && isAwaited) play("yours");
}

function deal() {
  play("deal");
  const stock = document.querySelector("#stock .card");
  if (!mayMove() || !stock?.firstElementChild) return;
  const [from, cards] = [placeOf(stock), all("#hand .card")];
  const others = all(".other .held").map(placeOf);
  cards.forEach((card, index) => {
    const delay = index * BETWEEN_CARDS + 1;
    arrive(card, from, { delay });
    for (const to of others) send(stock.firstElementChild.cloneNode(true), from, to, { delay });
  });
  const first = document.querySelector(".turned [data-card]");
  if (first) turnOver(first, cards.length * BETWEEN_CARDS + 200);
}

/** The card is slammed down, and the cloth jumps. */
function force() {
  play("force");
  if (!mayMove()) return;
  const slam = { transform: ["translateY(-20%) scale(1.7) rotate(-9deg)", "none"] };
  document.querySelector("#centre svg").animate(slam, { duration: 170, easing: "ease-in" });
  const jump = { transform: [0, 5, -3, 2, 0].map((y) => `translateY(${y}px)`) };
  document.getElementById("middle").animate(jump, { duration: 260, delay: 160 });
}

function end(board) {
  const isMine = board.querySelector(".result.won");
  const isMatch = board.querySelector("[data-match-winner]");
  if (isMine) play(isMatch ? "match" : "won");
  else play("over");
  if (mayMove()) layWinningCard();
  if (board.querySelector(".winnings.taken")) setTimeout(sweepBeans, BEFORE_BEANS);
  if (isMatch && mayMove()) throwConfetti();
}

/** The winning card is held up while the melds land, and then goes down among them. */
function layWinningCard() {
  const card = document.querySelector(".winning-melds .taken");
  if (!card) return;
  for (const trip of card.firstElementChild.getAnimations()) trip.cancel();
  const heldUp = { transform: "translateY(-45%) scale(1.8) rotate(-7deg)", zIndex: 3 };
  card.animate([heldUp, { ...heldUp, offset: 0.7, easing: "ease-in" }, { transform: "none", zIndex: 3 }], BEFORE_BEANS);
}

function sweepBeans() {
  const score = document.querySelector(".winner .score");
  if (!score) return; // the next hand has been dealt
  play("beans");
  if (!mayMove()) return;
  const to = placeOf(score);
  all(".winnings .portrait").forEach((bean, index) => {
    send(bean.firstElementChild.cloneNode(true), placeOf(bean), to, { duration: 600, delay: index * 90 });
  });
  score.animate({ transform: ["none", "scale(1.7)", "none"] }, { duration: 500, delay: 520 });
}

function throwConfetti() {
  const { x, width } = document.getElementById("table").getBoundingClientRect();
  for (let count = 0; count < 36; count++) {
    const scrap = document.createElement("span");
    scrap.style.background = CONFETTI[count % CONFETTI.length];
    const [drift, spin] = [Math.random() * 80 - 40, Math.random() * 900 - 450];
    const fall = { transform: ["none", `translate(${drift}px, ${innerHeight + 40}px) rotate(${spin}deg)`] };
    const timing = { duration: 1800 + Math.random() * 1200, delay: Math.random() * 700, easing: "ease-in" };
    float(scrap, { x: x + Math.random() * width, y: -20, width: 9, height: 13 }, fall, timing);
  }
}

/** Animate the deal if the page opens on a new hand, unless the reader has already seen its cards. */
export function dealOnArrival(board) {
  const [paint] = performance.getEntriesByType("paint");
  const isUnseen = !paint || performance.now() - paint.startTime < 250;
  if (isUnseen && field(board, "number") === 0) deal();
}
