// `event.submitter`, which Safari lacks before 15.4: the button whose click is sending the form.

let clicked;

addEventListener("click", (event) => (clicked = event.target.closest("button")), true);
addEventListener(
  "submit",
  (event) => {
    if (!event.submitter && clicked?.form === event.target) Object.defineProperty(event, "submitter", { value: clicked });
  },
  true,
);
