// Reads the server's solution for a turn.

import { assign } from "../lib/dom.js";

/**
 * @import { Choice, Solution } from "../lib/shapes.js"
 * @import { Game, Turn } from "./game.js"
 */

/**
 * The first move of the solution, among those on offer.
 * @param {Turn} turn
 * @returns {Choice | undefined}
 */
export function bestMove({ position, outlook }) {
  const ways = position.moves.filter(({ to }) => to === outlook?.states?.[1]).sort((a, b) => a.cost - b.cost);
  return ways.find(({ name }) => name === outlook?.moves?.[0]) ?? ways[0];
}

/**
 * A player who follows the solution needs no new search: the rest of it is still the best.
 * @param {Turn} turn
 * @param {Choice} move
 * @returns {Solution | undefined}
 */
export function outlookAfter({ outlook }, move) {
  if (move.to !== outlook?.states?.[1]) return undefined;
  return { status: "solved", states: outlook.states.slice(1), moves: outlook.moves?.slice(1) };
}

/** @type {Record<string, string>} */
export const GRADES = { best: "Keeps the par", worse: "Adds to it", lost: "Loses" };

/**
 * Shows on a control whether its move is the hint, and what it does to the par.
 * @param {Element} control
 * @param {Game} game
 * @param {Choice} [move]
 */
export function advise(control, game, move) {
  const grade = game.gradeOf(move);
  control.classList.toggle("hinted", move !== undefined && move === game.hint);
  assign(control, { "data-grade": grade, "aria-description": grade && GRADES[grade] });
}
