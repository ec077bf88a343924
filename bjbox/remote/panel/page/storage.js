// What a page keeps across a reload. A browser may forbid that, and the page then does without.

/** @template T @param {"localStorage" | "sessionStorage"} where @param {string} name
 * @param {T} otherwise @returns {T} */
export function load(where, name, otherwise) {
  try {
    return JSON.parse(window[where].getItem(name) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** @param {"localStorage" | "sessionStorage"} where @param {string} name @param {unknown} value */
export function store(where, name, value) {
  try {
    window[where].setItem(name, JSON.stringify(value));
  } catch {
    // It lasts until the next reload.
  }
}

export function randomName() {
  return [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");
}
