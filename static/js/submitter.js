// A polyfill for `event.submitter`, the button that submitted a form, which Safari lacks before 15.4.

let clicked;

addEventListener("click", (event) => (clicked = event.target.closest("button")), true);
addEventListener(
  "submit",
  (event) => {
    if (!event.submitter && clicked?.form === event.target) Object.defineProperty(event, "submitter", { value: clicked });
  },
  true,
);
