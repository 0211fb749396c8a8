// A tap must do what the player saw when they began it, and nothing else.

const SETTLE = 350; // so that a double tap cannot pass a card unseen

/**
 * Ignore clicks on `selector` that began before, or just after, the last call of the returned
 * function, which is for whenever those controls move or change their meaning.
 * `applies` can lift the guard early.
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
      if (event.target.closest(selector) && began < changedAt + SETTLE && applies()) {
        event.preventDefault();
        event.stopPropagation();
      }
    },
    true,
  );
  // A key held down would pass every card that came.
  addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter" && event.target.closest?.("button")) event.preventDefault();
  });
  return () => (changedAt = performance.now());
}
