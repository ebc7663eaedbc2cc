/* exported find, set, clamp */

/** @typedef {[number, number]} Pair Across and down, or from and to. */

/**
 * @template {Element} T
 * @param {Element} parent
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
function find(parent, selector, type) {
  const found = parent.querySelector(selector);
  if (!(found instanceof type)) throw new TypeError(`no ${selector}`);
  return found;
}

/**
 * Gives attributes to all that match.
 * @param {Element} parent
 * @param {string} selector
 * @param {Record<string, number | string>} attributes
 */
function set(parent, selector, attributes) {
  for (const element of parent.querySelectorAll(selector)) {
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  }
}

/**
 * The ends may come in either order.
 * @param {number} value
 * @param {number} one
 * @param {number} other
 */
function clamp(value, one, other) {
  return Math.max(Math.min(one, other), Math.min(value, Math.max(one, other)));
}
