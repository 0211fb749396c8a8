// The form of house rules: a deal in one tap, no deal that cannot be made, and a summary.

const DEALS = { classic: { size: "10", cambio: false }, mexican: { size: "8", cambio: true } };

const form = document.querySelector("[data-deal]")?.form;

function choose({ size, cambio }) {
  form.elements.hand_size.value = size;
  form.elements.cambio.checked = cambio;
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
  summarise(document.getElementById("rules-summary"));
}

function summarise(summary) {
  if (!summary) return;
  const counted = (name, least) => {
    const { value } = form.elements[name];
    return value >= least && summary.dataset[name].replace("{count}", value);
  };
  const ticked = (name) => form.elements[name].checked && form.elements[name].nextElementSibling.firstChild.data;
  const parts = [counted("players", 3), counted("hand_size", 1), ...["cambio", "most_down", "card_shark"].map(ticked), counted("target", 1)];
  summary.textContent = parts.filter(Boolean).join(" · ");
}

if (form) {
  form.addEventListener("click", ({ target }) => {
    const deal = target.closest("[data-deal]")?.dataset.deal;
    if (!deal) return;
    choose(DEALS[deal]);
    form.dispatchEvent(new Event("change"));
  });
  form.addEventListener("change", ({ target }) => {
    // A larger table draws often, so it is offered the rules that make a winner likelier. A table that has played
    // keeps its own, since other rules would start its score again.
    if (target.name === "players" && !("played" in form.dataset)) {
      if (target.value > 2) choose(DEALS.mexican);
      form.elements.most_down.checked = target.value === "4";
    }
    refresh();
  });
  form.addEventListener("filled", refresh);
  addEventListener("pageshow", refresh);
  refresh();
}
