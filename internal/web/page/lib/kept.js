// What outlasts a view and a reload: the puzzle, and the game so far.

/**
 * @import { Puzzle } from "./shapes.js"
 * @import { Turn } from "../play/game.js"
 */

const PUZZLE = "fewest.puzzle";
const GAME = "fewest.game";

/** The address of the puzzle that was last open. */
export const keptHash = () => tolerantly(() => localStorage.getItem(PUZZLE)) ?? undefined;

/** @param {string} hash */
export const keepHash = (hash) => tolerantly(() => localStorage.setItem(PUZZLE, hash));

/**
 * A game belongs to one browser tab, where it takes no room from the drafts. This copy serves where storage is refused.
 * @type {{of: string, turns: Turn[]} | undefined}
 */
let game = tolerantly(() => JSON.parse(sessionStorage.getItem(GAME) ?? ""));

/**
 * The turns after the start, if the last game was of exactly this puzzle.
 * @param {Puzzle} puzzle
 */
export const keptTurns = (puzzle) => (game?.of === JSON.stringify(puzzle) ? structuredClone(game.turns) : []);

/**
 * @param {Puzzle} puzzle
 * @param {Turn[]} turns
 */
export function keepTurns(puzzle, turns) {
  forgetGame();
  // Only the start's lists are read.
  const light = turns.map(({ move, position }) => ({ move, position: { ...position, targets: [], avoid: [], names: [] } }));
  game = { of: JSON.stringify(puzzle), turns: light };
  tolerantly(() => sessionStorage.setItem(GAME, JSON.stringify(game)));
}

export function forgetGame() {
  game = undefined;
  tolerantly(() => sessionStorage.removeItem(GAME));
}

/**
 * @template T
 * @param {() => T} useStorage
 */
function tolerantly(useStorage) {
  try {
    return useStorage();
  } catch {
    return undefined;
  }
}
