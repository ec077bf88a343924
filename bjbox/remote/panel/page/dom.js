// Views describe the page as a tree of tags, and `render` changes only what differs. So a button
// under a finger, the focus and half-typed text all outlive an update. A string is always text.

const SVG = "http://www.w3.org/2000/svg";

/** @typedef {Record<string, any>} Attributes */

export class Tag {
  /** @param {string} name @param {Attributes} attributes @param {Child} children */
  constructor(name, attributes, children) {
    this.name = name;
    this.attributes = attributes;
    this.children = children;
  }
}

/**
 * A tag such as "p.note". An attribute may also be a handler ("onclick"), a custom property
 * ("--size"), a `key` that tells it from the last tag in its place, or `mounted`, which is called
 * with the element when it first appears.
 * @param {string} selector @param {Attributes | Child} [first] @param {Child[]} children
 */
export function h(selector, first, ...children) {
  const [name, ...classes] = selector.split(".");
  const described = first?.constructor === Object;
  const attributes = /** @type {Attributes} */ (described ? first : {});
  const names = [...classes, attributes.class].flat().filter(Boolean).join(" ");
  const all = described ? children : [/** @type {Child} */ (first), ...children];
  return new Tag(name, { ...attributes, class: names || null }, all);
}

/** @type {WeakMap<Node, Tag>} */
const drawnAs = new WeakMap();

/** @param {Element} parent @param {Child} children */
export function render(parent, children) {
  const wanted = flatten(children);
  const keys = new Set(wanted.map((child) => child instanceof Tag && child.attributes.key));
  for (const node of [...parent.childNodes]) {
    const key = drawnAs.get(node)?.attributes.key;
    if (key !== undefined && !keys.has(key)) node.remove();
  }
  wanted.forEach((child, place) => {
    const old = parent.childNodes[place];
    const node = old && fits(old, child) ? old : create(parent, child);
    // A neighbour with a key is still wanted, so the newcomer goes in beside it.
    const keep = drawnAs.get(old)?.attributes.key !== undefined;
    if (node !== old) old && !keep ? old.replaceWith(node) : parent.insertBefore(node, old ?? null);
    if (child instanceof Tag) update(/** @type {HTMLElement} */ (node), child);
    else if (node.nodeValue !== child) node.nodeValue = child;
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/** What is left out becomes empty text, so that its neighbours keep their places.
 * @param {Child} child @returns {(Tag | string)[]} */
function flatten(child) {
  if (Array.isArray(child)) return child.flatMap(flatten);
  return [child instanceof Tag ? child : isGiven(child) ? String(child) : ""];
}

/** @param {Node} node @param {Tag | string} child */
function fits(node, child) {
  const tag = drawnAs.get(node);
  if (!(child instanceof Tag)) return node instanceof Text;
  return tag?.name === child.name && tag.attributes.key === child.attributes.key;
}

/** @param {Element} parent @param {Tag | string} child */
function create(parent, child) {
  if (!(child instanceof Tag)) return new Text();
  const drawing = child.name === "svg" || parent.namespaceURI === SVG;
  return drawing ? document.createElementNS(SVG, child.name) : document.createElement(child.name);
}

/** @param {HTMLElement} element @param {Tag} tag */
function update(element, tag) {
  const old = drawnAs.get(element)?.attributes;
  const { key: _, mounted, value, checked, ...attributes } = tag.attributes;
  drawnAs.set(element, tag);
  for (const name of Object.keys({ ...old, ...attributes })) {
    const special = ["key", "mounted", "value", "checked"].includes(name);
    if (!special && attributes[name] !== old?.[name]) set(element, name, attributes[name]);
  }
  render(element, tag.children);
  const field = /** @type {HTMLInputElement} */ (element);
  const typing = tag.name === "input" && field === document.activeElement && value === old?.value;
  if (value !== undefined && !typing && field.value !== String(value)) field.value = value;
  if (checked !== undefined) field.checked = checked;
  if (mounted && !old) queueMicrotask(() => mounted(element));
}

/** @param {HTMLElement} element @param {string} name @param {any} value */
function set(element, name, value) {
  if (name.startsWith("on")) Object.assign(element, { [name]: value ?? null });
  // The page's security policy forbids a style attribute, but not a custom property.
  else if (name.startsWith("--")) element.style.setProperty(name, value ?? null);
  else if (isGiven(value)) element.setAttribute(name, value);
  else element.removeAttribute(name);
}

/** @param {unknown} value */
function isGiven(value) {
  return value !== null && value !== undefined && value !== false;
}
