// A tournament's page, kept current.

import { stayAwake } from "./awake.js";
import { windCountdowns } from "./countdown.js";
import { follow } from "./following.js";
import { Live } from "./live.js";
import { morph, parse } from "./morph.js";
import "./share.js";
import { allowSound, play } from "./sound.js";
import { guardTaps } from "./taps.js";
import { announce } from "./words.js";

const title = document.title;
const part = (id) => document.getElementById(id);
const said = () => [...document.querySelectorAll("[data-says]")].map((each) => each.textContent).join(". ");
const buttons = () => [...document.querySelectorAll("main .button")].map((each) => each.dataset.action).join();
const buttonsChanged = guardTaps('[form="act"]');
const offerToPlayAgain = () => document.querySelector('[data-status="over"] ~ #mine [data-action="enter"]');
const isTakenDown = () => "takenDown" in part("heading").dataset;
const wasTakenDown = isTakenDown();
let wasCalled = false;

buttonsChanged(0); // the page's clock starts at the tap that asked for it, which may have been a double one

function show() {
  const { stage, round, status, open, report, leadsBack } = part("heading").dataset;
  if (leadsBack !== undefined) return location.replace(part("act").action); // which now leads to the last result
  // The tab's title and the messages to share are not pushed.
  if (isTakenDown() !== wasTakenDown) return location.replace(part("act").action + (document.hidden ? "?away" : ""));
  const { table, hand } = document.querySelector("[data-table]")?.dataset ?? {};
  const { me } = part("mine").dataset;
  if (part("invite")) part("invite").hidden = open === undefined;
  part("afterwards").hidden = status !== "over" || round === "0";
  part("afterwards").querySelector('[data-action="picture"]').hidden = !report;
  if (report) part("afterwards").querySelector(".share").dataset.share = report;
  part(`entrant-${me}`)?.classList.add("me");
  const isCalled = me && (table || stage === "calling");
  document.title = isCalled && document.hidden ? `● ${said()}` : title;
  if (isCalled && !wasCalled && document.hidden) play("yours");
  wasCalled = isCalled;
  follow(table, hand);
}

new Live(part("act").dataset.socket, {
  isAway: () => document.hidden,
  onMessage({ regions = [] }) {
    const before = { said: said(), buttons: buttons(), offer: offerToPlayAgain(), chosen: part("act").elements.entrant?.value };
    for (const region of regions.map(parse)) {
      morph(part(region.id), region);
      windCountdowns(part(region.id));
    }
    if (before.chosen && part("act").elements.entrant) part("act").elements.entrant.value = before.chosen;
    if (buttons() !== before.buttons) buttonsChanged();
    if (said() !== before.said) announce(said());
    if (!before.offer) offerToPlayAgain()?.scrollIntoView({ block: "center" }); // it is below the podium
    show();
  },
});
document.addEventListener("visibilitychange", show);
show();
allowSound("sound" in part("act").dataset);
if (part("heading").dataset.status !== "over") stayAwake();
