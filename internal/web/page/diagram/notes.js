// Says what a part of a diagram is, under the pointer or in focus.

import { assign, wayOf } from "../lib/dom.js";

/**
 * @param {SVGElement[]} parts
 * @param {HTMLElement} note
 * @param {(i: number) => string} describe
 */
export function annotate(parts, note, describe) {
  parts.forEach((part, i) => {
    for (const event of ["pointerenter", "focus"]) part.addEventListener(event, () => (note.textContent = describe(i)));
  });
}

/**
 * Gives the parts one stop for Tab, from which the arrow keys go to the others.
 * @param {SVGElement[]} parts
 */
export function stepByArrows(parts) {
  parts.forEach((part, i) => {
    assign(part, { tabindex: i === 0 ? 0 : -1 }).addEventListener("keydown", (event) => {
      const way = wayOf(event.key);
      if (!way) return;
      event.preventDefault();
      parts[way === "left" || way === "up" ? i - 1 : i + 1]?.focus();
    });
  });
}
