// Ignoring a tap on a button that changed under the finger, so that it cannot do what the player did not see.

const SETTLE_MS = 350; // so that a double tap cannot pass a card unseen

/**
 * Guard the controls that match `selector`. Returns a function to call whenever they move or change
 * their meaning. A click that began before that call, or just after it, is then ignored, unless
 * `applies` returns false.
 */
export function guardTaps(selector, applies = () => true) {
  let changedAt = -Infinity;
  let pressedAt = null;
  addEventListener("pointerdown", () => (pressedAt = performance.now()), true);
  addEventListener("keydown", () => (pressedAt = null), true);
  addEventListener(
    "click",
    (event) => {
      const began = (event.detail > 0 && pressedAt) || performance.now();
      pressedAt = null;
      if (event.target.closest(selector) && began < changedAt + SETTLE_MS && applies()) {
        event.preventDefault();
        event.stopPropagation();
      }
    },
    true,
  );
  // Ignore a repeating Enter, or holding it down would pass every card that came.
  addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter" && event.target.closest?.("button")) event.preventDefault();
  });
  return (at = performance.now()) => (changedAt = at);
}
