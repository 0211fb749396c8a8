// The form of house rules: a deal in one tap, no deal that cannot be made, and a summary.

const DEALS = { classic: { size: "10", cambio: false }, mexican: { size: "8", cambio: true } };

const form = document.querySelector("[data-deal]")?.form;
const chosenByHand = new Set(); // the fields that a suggestion must not change
// What four players were offered goes when they do, even after a reload.
let hasSuggestedMostDown = form?.elements.players.value === "4";
let dealForTwo; // as it was before a suggestion replaced it

function choose({ size, cambio }) {
  form.elements.hand_size.value = size;
  form.elements.cambio.checked = cambio;
}

/** A larger table draws often, so it is offered the rules that make a winner likelier. */
function suggestFor(players) {
  if (!chosenByHand.has("hand_size") && !chosenByHand.has("cambio")) {
    if (players > 2) dealForTwo ??= { size: form.elements.hand_size.value, cambio: form.elements.cambio.checked };
    if (dealForTwo) choose(players > 2 ? DEALS.mexican : dealForTwo);
  }
  if (!chosenByHand.has("most_down") && (players === 4 || hasSuggestedMostDown)) {
    form.elements.most_down.checked = hasSuggestedMostDown = players === 4;
  }
}

function refresh() {
  const { players, hand_size: sizes, cambio } = form.elements;
  const fits = (size) => players.value !== "4" || size === "8";
  if (!fits(sizes.value)) sizes.value = "8";
  for (const size of sizes) size.disabled = !fits(size.value);
  for (const button of form.querySelectorAll("[data-deal]")) {
    const deal = DEALS[button.dataset.deal];
    button.disabled = !fits(deal.size);
    button.setAttribute("aria-pressed", deal.size === sizes.value && deal.cambio === cambio.checked);
  }
  form.querySelector(".only-eight").hidden = players.value !== "4";
  const isUsual = form.querySelector('[data-deal][aria-pressed="true"]') && !form.elements.most_down.checked;
  if (!isUsual) form.querySelector(".more-rules").open = true;
  summarise(document.getElementById("rules-summary"));
}

function summarise(summary) {
  if (!summary) return;
  const counted = (name, least) => {
    const { value } = form.elements[name];
    return value >= least && summary.dataset[name].replace("{count}", value);
  };
  const ticked = (name) => form.elements[name].checked && form.elements[name].nextElementSibling.firstChild.data;
  const isMexican = form.querySelector('[data-deal="mexican"][aria-pressed="true"]');
  const parts = [
    counted("players", 2),
    ...(isMexican ? [summary.dataset.mexican] : [counted("hand_size", 1), ticked("cambio")]),
    ticked("most_down"),
    ticked("card_shark"),
    counted("target", 1),
    form.querySelector('[name="level"]:checked + span').textContent,
  ];
  summary.textContent = parts.filter(Boolean).join(" · ");
}

if (form) {
  form.addEventListener("click", (event) => {
    const deal = event.target.closest("[data-deal]")?.dataset.deal;
    if (!deal) return;
    event.preventDefault();
    choose(DEALS[deal]);
    chosenByHand.add("hand_size");
    form.dispatchEvent(new Event("change"));
  });
  form.addEventListener("change", ({ target }) => {
    chosenByHand.add(target.name);
    // A table that has played keeps its own rules, since others would start its score again.
    if (target.name === "players" && !("played" in form.dataset)) suggestFor(Number(target.value));
    refresh();
  });
  form.addEventListener("filled", refresh);
  addEventListener("pageshow", refresh);
  refresh();
}
