// What is wrong with the layout, as a list of sentences. With `atOnce`, nothing may need scrolling.
(atOnce) => {
  const faults = [];
  const all = (selector) => [...document.querySelectorAll(selector)].filter((element) => element.getClientRects().length);
  const name = (element) => element.dataset.card || element.id || element.dataset.action || element.className || element.textContent;

  /** Check the part of an element that must show: all of it, or its top left corner of that size. */
  function check(element, { width = Infinity, height = Infinity, inset = 6 } = {}) {
    scrollTo(0, 0);
    if (!atOnce) element.scrollIntoView({ block: "center" });
    const box = element.getBoundingClientRect();
    const [right, bottom] = [Math.min(box.right, box.left + width), Math.min(box.bottom, box.top + height)];
    if (box.left < -1 || box.right > innerWidth + 1 || box.top < -1 || bottom > innerHeight + 1) {
      return faults.push(`${name(element)} is outside the window`);
    }
    // Just inside two corners, since corners are round and some things lie askew.
    const [across, down] = [Math.min(inset, (right - box.left) / 3), Math.min(18, (bottom - box.top) / 2)];
    const points = [[box.left + across, box.top + down], [right - across, bottom - down]];
    for (const [x, y] of points) {
      const top = document.elementFromPoint(x, y);
      if (!element.contains(top)) return faults.push(`${name(element)} is under ${top && name(top.closest("[id], .card"))}`);
    }
  }

  function pointsOn(element) {
    const { left, top, width, height } = element.getBoundingClientRect();
    const steps = [0.1, 0.3, 0.5, 0.7, 0.9];
    return steps.flatMap((across) => steps.map((down) => [left + across * width, top + down * height]));
  }

  for (const target of all("#hand button, .actions .button, .helper, .offer-chip, .tool, #result .button")) {
    const { width, height } = target.getBoundingClientRect();
    if (Math.min(width, height) < 43.9) faults.push(`${name(target)} is too small`);
    // A phone's top bar has no room to spare, so a bubble borrows the place of these for a moment.
    if (target.matches(":is(.log-button, .room-button) > .tool, #mute") && all(".bubble").length) continue;
    check(target, target.matches(".card") ? { width: 44, height: 44 } : {});
  }
  // Cards may overlap, so long as each shows its number and suit.
  for (const card of all(".seat:not(.laid-out) .meld .card:not(.ghost), .winning-melds .card, .needed .card, #hand span.card")) {
    const { width } = card.firstElementChild.getBoundingClientRect();
    check(card, { width: width * 0.33, height: width * 0.8 });
  }
  // Nothing but another card may lie over any part of a card, whether it takes the tap or lets it through.
  const isHollow = (element) => element.checkVisibility() && getComputedStyle(element).pointerEvents === "none";
  const hollow = [...document.querySelectorAll("body *")].filter(isHollow);
  for (const { style } of hollow) style.setProperty("pointer-events", "auto", "important");
  const SHOWN = "[data-card], [data-winning]";
  for (const card of all(`#table :is(${SHOWN})`)) {
    if (card.closest(".laid-out .melds")) continue; // kept only for screen readers
    if (!atOnce) card.scrollIntoView({ block: "center" });
    const tops = pointsOn(card.firstElementChild).map(([x, y]) => document.elementFromPoint(x, y));
    const cover = tops.find((top) => top && !top.closest(`${SHOWN}, .ghost`) && !top.contains(card));
    if (cover) faults.push(`${name(card)} is covered by ${name(cover.closest("[id], [class]"))}`);
  }
  for (const { style } of hollow) style.removeProperty("pointer-events");
  for (const part of all(".score, .other .computer, .caption, #centre > p, #result h2, #news")) check(part);
  for (const card of all("#centre > .card")) check(card, { height: card.offsetHeight / 2, inset: card.offsetWidth / 3 });
  // On a short screen a draft takes the row of my own score.
  const scores = document.querySelector("[data-draft]") ? ".other .score" : ".score";
  for (const part of document.querySelectorAll(`#hand .card, .actions .button, #centre > .card, #asked, ${scores}`)) {
    if (!part.getClientRects().length) faults.push(`${name(part)} is not shown`);
  }
  for (const bar of all(".actions .button, .news, .offer-chip, .tag")) {
    if (bar.scrollWidth > bar.clientWidth + 1) faults.push(`the words of ${name(bar)} are cut off`);
  }
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  if (atOnce && document.documentElement.scrollHeight > innerHeight) faults.push("the page scrolls");
  return faults;
};
