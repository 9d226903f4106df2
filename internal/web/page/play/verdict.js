// What to tell the player.

import { count, extent, figure, limitOf, sentence } from "../lib/words.js";

/**
 * @import { Tone } from "../lib/dom.js"
 * @import { Game } from "./game.js"
 */

/**
 * @param {Game} game
 * @returns {[string, Tone]}
 */
export function verdictOn(game) {
  const { position, outlook, move } = game.now;
  if (game.failure) return [game.failure, "bad"];
  if (position.goal) return [victory(game), "good"];
  if (game.jammed) return [`Jammed: ${game.jammed.to} is a dead end.`, "warn"];
  if (game.refusal) return [game.refusal, "warn"];
  if (outlook?.status === "impossible") {
    if (move && game.par?.status !== "impossible") return ["This position cannot be won. Undo, or restart.", "warn"];
    return [sentence(`This puzzle cannot be won: ${game.par?.reason ?? outlook.reason}`), "warn"];
  }
  if (outlook?.status === "gave_up") return [`${limitOf(outlook, position.weighted)} You can still play.`, "plain"];
  if (game.hint) return [`Hint: ${game.hint.name} (${count(outlook?.moves?.length ?? 0, "move")} to go)`, "plain"];
  if (game.wantsHint) return ["Looking for the best move…", "plain"];
  if (game.isDemonstrating) return [`An optimal solution${move ? `: ${move.name}` : "…"}`, "plain"];
  const { grades } = game.now;
  if (game.wantsGrades && grades?.status === "gave_up") return [sentence(`Not every move is graded: ${grades.reason}`), "plain"];
  if (!move && game.canUndo) return ["Back at the start. Undo brings the last game back.", "plain"];
  return [move ? `Move ${game.trail.length - 1}: ${move.name}` : "Your move.", "plain"];
}

/** @param {Game} game */
function victory({ trail, spent, par, wasShown, now }) {
  const made = extent({ length: trail.length - 1, cost: spent });
  if (trail.length === 1) return "The start is already a goal.";
  if (wasShown) return `That is an optimal solution: ${made}.`;
  if (par?.cost === undefined) return `Solved: ${made}. Par is not known${par ? ", as its search met a limit" : " yet"}.`;
  if (spent <= par.cost) return `Solved: ${made}. That is optimal!`;
  return `Solved: ${made}. Not optimal: par is ${now.position.weighted ? figure(par.cost) : count(par.cost, "move")}.`;
}

/** @param {Game} game */
export function parOf({ par, failure }) {
  if (!par) return failure ? "?" : "…";
  if (par.status === "gave_up") return par.at_least ? `≥ ${figure(par.at_least)}` : "?";
  return par.status === "solved" ? figure(par.cost ?? 0) : "none";
}
