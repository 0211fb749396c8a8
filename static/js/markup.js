// Making elements.

/** An attribute whose value is null is left out. */
export function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== null) element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

export const button = (attributes, ...children) => make("button", { type: "button", ...attributes }, ...children);
