// Numbers and results in words.

/** @import { Answer, Par } from "./shapes.js" */

/** @param {number | bigint} n */
export const figure = (n) => n.toLocaleString("en", { maximumFractionDigits: 18 });

/**
 * @param {number | bigint} n
 * @param {string} noun
 */
export const count = (n, noun) => `${figure(n)} ${noun}${Number(n) === 1 ? "" : "s"}`;

/** @param {string} text */
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1) + (/[.?]$/.test(text) ? "" : ".");

/**
 * How long a solution is, with its cost where that says more.
 * @param {{length?: number, cost?: number}} par
 */
export function extent({ length = 0, cost = length }) {
  return cost === length ? count(length, "move") : `cost ${figure(cost)}, in ${count(length, "move")}`;
}

/**
 * @param {Answer & Par} answer
 * @param {boolean} weighted
 */
export function limitOf({ reason, at_least }, weighted) {
  const least = weighted ? `costs at least ${figure(at_least ?? 0)}` : `takes at least ${count(at_least ?? 0, "move")}`;
  const bound = at_least ? ` Any solution ${least}.` : "";
  return sentence(`Stopped at a limit: ${reason}`) + bound;
}

const segmenter = new Intl.Segmenter();

/**
 * Splits text into what a reader would call its letters.
 * @param {string} text
 */
export const lettersOf = (text) => Array.from(segmenter.segment(text), ({ segment }) => segment);

/** @param {string} text */
export const linesOf = (text) =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
