// The rungs of a word ladder, or of a gene's mutations.

import { el, fill, form, VERBATIM } from "../../lib/dom.js";
import { count, lettersOf } from "../../lib/words.js";
import { moveButtons } from "./moves.js";

/** @type {import("../view.js").BoardMaker} */
export function ladderBoard(game, { puzzle }) {
  const noun = puzzle === "gene" ? "gene" : "word";
  const rungs = el("ol", { class: "rungs", "aria-label": "The rungs so far" });
  const entry = el("input", { id: "next-rung", "aria-label": `Next ${noun}`, placeholder: `Next ${noun}`, ...VERBATIM });
  const neighbours = moveButtons(game, ({ to }) => to, false);

  function climb() {
    const typed = entry.value.trim().normalize();
    entry.value = "";
    if (!typed) return;
    game.attempt(
      ({ moves, state }) =>
        moves.find(({ to }) => to.toLowerCase() === typed.toLowerCase()) ??
        objection(typed, state, noun),
    );
  }

  return {
    element: el(
      "div",
      { class: "stack" },
      rungs,
      form({ class: "row climb" }, climb, entry, el("button", {}, "Add")),
      neighbours.element,
    ),
    entry,
    keys: `Type a ${noun}, then Enter.`,
    show() {
      const words = game.trail.map(({ position }) => position.state);
      fill(rungs, ...words.map((word, i) => rung(word, words[i - 1] ?? word)));
      rungs.scrollTop = rungs.scrollHeight;
      neighbours.show();
    },
  };
}

/**
 * Says why what was typed is not the next rung.
 * @param {string} typed
 * @param {string} state
 * @param {string} noun
 */
function objection(typed, state, noun) {
  const [next, last] = [typed, state].map((word) => lettersOf(word.toLowerCase()));
  if (next.length !== last.length) return `“${typed}” has ${count(next.length, "letter")}, and ${state} has ${last.length}.`;
  const changes = next.filter((letter, i) => letter !== last[i]).length;
  if (changes === 0) return `You are at ${state} already.`;
  return changes > 1 ? `“${typed}” changes ${changes} letters of ${state}. Change one.` : `“${typed}” is not a listed ${noun}.`;
}

/**
 * @param {string} word
 * @param {string} before
 */
function rung(word, before) {
  const old = lettersOf(before);
  const letters = lettersOf(word).map((letter, i) => el(letter === old[i] ? "span" : "mark", { "aria-hidden": true }, letter));
  return el("li", { "aria-label": word }, ...letters);
}
