// Play: a board, the score, and the controls that every puzzle shares.

import { look } from "../lib/api.js";
import { assign, button, dim, el, fill, noticeList, onPlainKey, say } from "../lib/dom.js";
import { KINDS } from "../lib/puzzles.js";
import { count, figure } from "../lib/words.js";
import { counterBoard } from "./boards/counter.js";
import { ladderBoard } from "./boards/ladder.js";
import { lockBoard } from "./boards/lock.js";
import { pictureBoard } from "./boards/picture.js";
import { safeBoard } from "./boards/safe.js";
import { tilesBoard } from "./boards/tiles.js";
import { Game } from "./game.js";
import { GRADES } from "./outlook.js";
import { parOf, verdictOn } from "./verdict.js";

/**
 * @import { Position, Puzzle } from "../lib/shapes.js"
 *
 * @typedef {object} Board Built once and then updated in place, so that focus and clicks survive a move.
 * @property {HTMLElement} element
 * @property {() => void} show
 * @property {(key: string) => boolean} [onKey]
 * @property {string} [keys] how to play by keyboard
 * @property {HTMLElement} [entry] the field that takes every letter, so that none is a shortcut
 *
 * @typedef {(game: Game, puzzle: Puzzle, signal: AbortSignal) => Board | Promise<Board>} BoardMaker
 */

/** @type {Record<string, BoardMaker>} */
const BOARDS = {
  lock: lockBoard,
  counter: counterBoard,
  graph: safeBoard,
  ladder: ladderBoard,
  gene: ladderBoard,
  slide: tilesBoard,
};
const MOST_LISTED = 12;
const STEP_MS = [1600, 1000, 650, 300, 80];

/** These last from one game to the next. */
const liking = { speed: 2, wantsGrades: false };

/**
 * @param {HTMLElement} view
 * @param {Puzzle} puzzle
 * @param {AbortSignal} signal
 */
export async function openPlay(view, puzzle, signal) {
  fill(view, el("p", { class: "loading" }, "Setting up…"));
  const start = await look(puzzle, signal);
  const game = new Game(puzzle, start, signal);
  const board = await (BOARDS[puzzle.puzzle] ?? pictureBoard)(game, puzzle, signal);
  signal.throwIfAborted();

  const spent = el("dd", { id: "spent" });
  const par = el("dd", { id: "par" });
  const status = el("p", { id: "status", role: "status" });
  const controls = {
    u: button("Undo", () => game.undo(), { id: "undo" }),
    r: button("Restart", () => game.restart(), { id: "restart" }),
    h: button("Hint", () => game.askForHint(), { id: "hint" }),
    s: button("", () => game.toggleSolution(), { id: "solution", class: "primary" }),
  };
  const score = el(
    "dl",
    { class: "score" },
    el("div", {}, el("dt", {}, start.weighted ? "Cost" : "Moves"), spent),
    el("div", {}, el("dt", {}, "Par"), par),
  );
  const stage = el(
    "section",
    { class: "card stage" },
    el("header", {}, heading(puzzle, start), score),
    el("div", { class: "board" }, board.element, deadEnds(start)),
    el("footer", {}, status, el("div", { class: "row controls" }, ...Object.values(controls)), options(game)),
  );
  const held = board.entry ? "With Alt, " : "";
  const keys = el("p", { class: "keys" }, `${board.keys ?? ""} ${held}U undoes, R restarts, H hints, S shows a solution.`);
  for (const [key, control] of Object.entries(controls)) {
    control.setAttribute("aria-keyshortcuts", (board.entry ? "Alt+" : "") + key.toUpperCase());
  }
  fill(view, stage, noticeList(start.notices), keys);

  game.onChange = () => {
    const { position, outlook, move } = game.now;
    board.show();
    stage.classList.toggle("won", position.goal);
    spent.textContent = figure(game.spent);
    par.textContent = parOf(game);
    say(status, ...verdictOn(game));
    controls.s.textContent = game.isDemonstrating ? "Stop" : "Show solution";
    dim(controls.u, !game.canUndo);
    dim(controls.r, !move);
    dim(controls.h, position.goal || (outlook !== undefined && outlook.status !== "solved"));
    dim(controls.s, game.par?.status !== "solved");
  };
  game.onChange();

  const shortcuts = new Map(Object.entries(controls));
  /** @param {KeyboardEvent} event */
  const onAltKey = (event) => {
    const control = event.altKey && !event.ctrlKey && shortcuts.get(event.code.replace("Key", "").toLowerCase());
    if (!control) return;
    event.preventDefault();
    control.click();
  };
  if (board.entry) document.addEventListener("keydown", onAltKey, { signal });
  onPlainKey((key) => {
    if (board.entry) {
      if (/^\S$/u.test(key)) board.entry.focus(); // the letter then lands there
      return false;
    }
    const control = shortcuts.get(key.toLowerCase());
    control?.click();
    return Boolean(control ?? board.onKey?.(key));
  }, signal);
}

/** @param {Game} game */
function options(game) {
  const speed = el("input", { id: "speed", type: "range", min: 0, max: STEP_MS.length - 1, value: liking.speed });
  const grades = el("input", { id: "grades", type: "checkbox", checked: liking.wantsGrades });
  const items = Object.entries(GRADES).map(([grade, meaning]) => el("li", { "data-grade": grade }, meaning));
  const legend = el("ul", { class: "row grades", "aria-label": "Legend" }, ...items);
  const element = el(
    "div",
    { class: "row options" },
    el("label", { class: "switch" }, "Solution speed", speed),
    el("label", { class: "switch" }, grades, "Colour the moves"),
    legend,
  );
  const apply = () => {
    Object.assign(liking, { speed: speed.valueAsNumber, wantsGrades: grades.checked });
    game.stepMs = STEP_MS[liking.speed];
    legend.hidden = !grades.checked;
    if (grades.checked !== game.wantsGrades) game.showGrades(grades.checked);
  };
  element.addEventListener("input", apply);
  apply();
  return element;
}

/**
 * @param {Puzzle} puzzle
 * @param {Position} start
 */
function heading({ puzzle, settings, source = "" }, start) {
  // A target that is not in the word list is no state, but it is still the task.
  const targets = start.targets.length > 0 ? start.targets : (settings.to ?? []);
  const kind = KINDS.get(puzzle);
  const openingComment = /^#\s*(.*)/.exec(source)?.[1];
  return el(
    "div",
    {},
    el("h1", {}, ...(kind ? taskOf(puzzle, targets) : [puzzle.replace(/\.star$/, "")])),
    el("p", { class: "rule" }, kind?.rule ?? openingComment),
  );
}

/**
 * @param {string} puzzle
 * @param {string[]} targets
 */
function taskOf(puzzle, targets) {
  if (puzzle === "slide") return ["Match the target"];
  if (targets.length === 0) return ["No target is set"];
  return ["Reach ", el("span", { class: "target" }, some(targets).join(" or "))];
}

/** @param {Position} start */
function deadEnds({ avoid }) {
  const items = avoid.map((state) => el("code", {}, state));
  const list = el("p", { class: "row dead-ends" }, el("span", {}, "Dead ends"), ...items);
  if (avoid.length <= MOST_LISTED) return avoid.length > 0 && list;
  return el("details", { class: "many" }, el("summary", {}, count(avoid.length, "dead end")), assign(list, { tabindex: 0 }));
}

/** @param {string[]} states */
const some = (states) => (states.length > MOST_LISTED ? [...states.slice(0, MOST_LISTED), "…"] : states);
