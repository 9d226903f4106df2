// Builds elements. A string child is always text, never markup.

/**
 * @typedef {Record<string, string | number | boolean | undefined>} Attributes
 * @typedef {Node | string | false | undefined} Child
 * @typedef {"plain" | "good" | "warn" | "bad"} Tone
 */

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  return fill(assign(document.createElement(tag), attributes), ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(assign(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes), ...children);
}

/**
 * Sets attributes; false or undefined removes one.
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 */
export function assign(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, String(value));
  }
  return element;
}

/**
 * Replaces an element's children, leaving out the absent ones.
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
  return element;
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {Child} label
 * @param {() => unknown} action
 * @param {Attributes} attributes
 */
export function button(label, action, attributes = {}) {
  const element = el("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", () => action());
  return element;
}

/**
 * Greys a control out. Unlike `disabled`, this leaves it the focus, and lets early input join the queue.
 * @param {Element} control
 * @param {boolean} isIdle
 */
export const dim = (control, isIdle) => assign(control, { "aria-disabled": isIdle });

/**
 * @param {Attributes} attributes
 * @param {() => unknown} submit
 * @param {Child[]} children
 */
export function form(attributes, submit, ...children) {
  const element = el("form", attributes, ...children);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  return element;
}

/**
 * @param {Child} label
 * @param {HTMLElement} control
 */
export const labelled = (label, control) => el("label", { class: "field" }, el("span", {}, label), control);

/** The attributes of a field whose text the browser must leave alone. */
export const VERBATIM = { spellcheck: "false", autocapitalize: "off", autocomplete: "off" };

/**
 * Puts a message in a live region. Unchanged text is left, so that it is not read out again.
 * @param {HTMLElement} region
 * @param {string} text
 * @param {Tone} tone
 */
export function say(region, text, tone = "plain") {
  region.className = `message ${tone}`;
  if (region.textContent !== text) region.textContent = text;
}

/** @param {string[]} [notices] */
export function noticeList(notices = []) {
  const items = notices.map((notice) => el("li", {}, notice));
  return items.length > 0 && el("ul", { class: "notices", "aria-label": "Notices" }, ...items);
}

const FIELDS = "input:not([type]), textarea, select";

/**
 * Hears plain keys anywhere on the page, except in a field. The handler returns whether it used the key.
 * @param {(key: string) => boolean} handle
 * @param {AbortSignal} signal
 */
export function onPlainKey(handle, signal) {
  /** @param {KeyboardEvent} event */
  const listener = (event) => {
    const keepers = event.key.length > 1 ? `${FIELDS}, [type=range], .pannable` : FIELDS;
    const isTaken = event.defaultPrevented || (event.target instanceof Element && event.target.matches(keepers));
    if (!isTaken && !event.ctrlKey && !event.metaKey && !event.altKey && handle(event.key)) event.preventDefault();
  };
  document.addEventListener("keydown", listener, { signal });
}

/**
 * The way that an arrow key points, such as "up".
 * @param {string} key
 */
export const wayOf = (key) => /^Arrow(\w+)/.exec(key)?.[1].toLowerCase();
