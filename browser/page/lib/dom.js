// Building elements. Strings only ever become text or attribute values, never markup.

/**
 * @typedef {Node | string | null | false | undefined} Child
 * @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes
 */

/**
 * Sets attributes, removing those that are null or false. A function listens for the event so named.
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name, value);
    } else if (value === null || value === undefined || value === false) {
      element.removeAttribute(name);
    } else if (element.getAttribute(name) !== String(value)) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  return element;
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const wanted = children.flatMap((child) => child || []);
  // Putting back the same children would cost one of them the focus.
  const same = wanted.length === element.childNodes.length && wanted.every((child, index) => {
    const node = element.childNodes[index];
    return node === child || (node instanceof Text && node.data === child);
  });
  if (!same) element.replaceChildren(...wanted);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(set(document.createElement(tag), attributes), ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes), ...children);
}

/**
 * Sets custom properties, which the security policy allows where a `style` attribute is refused.
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Record<string, number>} values
 */
export function measure(element, values) {
  for (const [name, value] of Object.entries(values)) element.style.setProperty(`--${name}`, String(value));
  return element;
}

/**
 * @param {string} label
 * @param {() => unknown} click
 * @param {Attributes} attributes
 */
export function button(label, click, attributes = {}) {
  return h("button", { type: "button", class: "button", click, ...attributes }, label);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} title */
export function setTitle(title) {
  document.title = title ? `${title} · Battleship` : "Battleship";
}

/**
 * Scrolls as little as will bring an element into view, clear of whatever sticks to the screen's edges.
 * @param {Element} element
 */
export function reveal(element) {
  element.scrollIntoView({ block: "nearest" });
}

let toastTimer = 0;

/**
 * Shows a passing message.
 * @param {unknown} message
 */
export function toast(message) {
  const text = message instanceof Error ? message.message : String(message);
  byId("toast").replaceChildren(h("p", {}, text));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(clearToast, 6000);
}

export function clearToast() {
  byId("toast").replaceChildren();
}
