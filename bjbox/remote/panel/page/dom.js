// Building elements. A child that is a string always becomes text, never markup.

export const byId = (id) => document.getElementById(id);

export const html = (tag, attributes, ...children) =>
  build(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Replace an element's children. Lists are flattened, and null and false are left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(isGiven));
  return element;
}

/** Wrap a drawing function so that it runs only when its arguments have changed. */
export function onChange(draw) {
  let drawn;
  return (...values) => {
    const wanted = JSON.stringify(values);
    if (wanted !== drawn) draw(...values);
    drawn = wanted;
  };
}

/** Scroll to an element where the views have a pane of their own, but never the whole page. */
export function revealInPane(element, block) {
  const pane = byId("views").getBoundingClientRect();
  if (!element?.offsetParent || pane.height === 0) return;
  const { top, bottom } = element.getBoundingClientRect();
  if (top < pane.top || bottom > pane.bottom) element.scrollIntoView({ block });
}

export const heading = (title, aside) =>
  html("div", { class: "heading" }, html("h2", {}, title), aside && html("p", {}, aside));

export const note = (text) => html("p", { class: "note" }, text);

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes).filter(([, value]) => isGiven(value))) {
    // The page's security policy forbids a style attribute, but not a custom property.
    if (name.startsWith("--")) element.style.setProperty(name, value);
    else element.setAttribute(name, value);
  }
  return fill(element, children);
}

function isGiven(value) {
  return value !== null && value !== undefined && value !== false;
}
