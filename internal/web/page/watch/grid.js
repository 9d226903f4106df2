// A cell for every state of a lock or a lockbox.

import { MARKS } from "../diagram/marks.js";
import { zoomable } from "../diagram/zoom.js";
import { assign, svg, wayOf } from "../lib/dom.js";
import { symbolsOf } from "../lib/puzzles.js";

/**
 * @import { Position, Puzzle } from "../lib/shapes.js"
 * @import { Chart } from "./lane.js"
 * @typedef {{states: string[], side: number, caption: string}} Grid The states in rows of `side`. An empty one is a gap.
 */

// Fewer cells than this are better seen as a graph.
const CELLS = { least: 151, most: 10000 };
const WIDTH = 900;

/**
 * @param {Puzzle} puzzle
 * @param {Position} start
 * @returns {Grid | undefined}
 */
export function gridFor(puzzle, start) {
  /** @param {number} cells */
  const fits = (cells) => cells >= CELLS.least && cells <= CELLS.most;
  const symbols = symbolsOf(puzzle);
  if (puzzle.puzzle === "lock" && fits(symbols.length ** [...start.state].length)) return lockGrid([...start.state], symbols);
  const { mod, max } = puzzle.settings;
  const length = Number(mod?.at(-1) ?? CELLS.most) || Number(max?.at(-1)) + 1;
  if (puzzle.puzzle !== "counter" || !fits(length)) return undefined;
  const states = Array.from({ length }, (_, n) => String(n));
  return { states, side: Math.ceil(Math.sqrt(length)), caption: "The numbers run row by row, from 0." };
}

/**
 * @param {string[]} start
 * @param {string[]} symbols
 * @returns {Grid}
 */
function lockGrid(start, symbols) {
  // Wheels wrap, so each can be turned to put the start in the middle, where a search has room to spread.
  const middle = Math.floor((symbols.length - 1) / 2);
  const wheels = start.map((symbol) => symbols.map((_, i) => symbols.at((symbols.indexOf(symbol) - middle + i) % symbols.length)));
  /** @param {typeof wheels} some */
  const settings = (some) => some.reduce((all, wheel) => all.flatMap((left) => wheel.map((right) => `${left}${right}`)), [""]);
  const [odd, half] = [start.length % 2, Math.floor(start.length / 2)];
  const [panels, rows, columns] = [wheels.slice(0, odd), wheels.slice(odd, odd + half), wheels.slice(odd + half)].map(settings);
  const across = Math.ceil(Math.sqrt(panels.length));
  const side = across * (columns.length + 1) - 1;
  const states = Array(side * (Math.ceil(panels.length / across) * (rows.length + 1) - 1)).fill("");
  panels.forEach((panel, i) => {
    const corner = Math.floor(i / across) * (rows.length + 1) * side + (i % across) * (columns.length + 1);
    rows.forEach((row, y) => columns.forEach((column, x) => (states[corner + y * side + x] = `${panel}${row}${column}`)));
  });
  const halves = "gives the row and the second half the column, with the start in the middle.";
  return { states, side, caption: odd ? `The first wheel gives the panel. The first half of the rest ${halves}` : `The first half of the wheels ${halves}` };
}

/**
 * @param {Grid} grid
 * @param {Position} start
 * @returns {Chart}
 */
export function gridChart({ states, side }, start) {
  const rows = Math.ceil(states.length / side);
  const centres = new Map(states.map((state, i) => [state, [(i % side) + 0.5, Math.floor(i / side) + 0.5]]));
  const margin = side / 60;
  const span = side + 2 * margin;
  // One path for all the marks of a kind is quick to draw, even for 10,000 of them.
  const layers = new Map(Object.keys(MARKS).map((name) => [name, svg("path", { class: `mark ${name}` })]));
  const trail = svg("polyline", { class: "mark path" });
  const cursor = svg("rect", { class: "cursor", width: 1, height: 1 });
  const ground = states.map((state, i) => (state ? `M${i % side} ${Math.floor(i / side)}h1v1h-1z` : "")).join("");
  const height = rows + 2 * margin;
  const picture = svg(
    "svg",
    { class: "grid", viewBox: `${-margin} ${-margin} ${span} ${height}`, tabindex: 0, "aria-label": "Every state, as a cell of a grid" },
    svg("path", { class: "ground", d: ground }),
    ...layers.values(),
    cursor,
  );
  layers.get("dead")?.before(trail);
  const zoom = zoomable(picture, { width: WIDTH, height: (WIDTH * height) / span });
  let chosen = states.indexOf(start.state);
  /** @type {Map<string, string>} */
  let current = new Map();

  /**
   * @param {string} name
   * @param {string[]} marked
   * @param {number} radius
   */
  function draw(name, marked, radius) {
    const outlines = marked.map((state) => {
      const centre = centres.get(state);
      return centre ? MARKS[name].shape(centre[0], centre[1], radius) : "";
    });
    layers.get(name)?.setAttribute("d", outlines.join(""));
  }

  /** @param {PointerEvent} event */
  function point({ clientX, clientY }) {
    const { left, top, width } = picture.getBoundingClientRect();
    const [column, row] = [clientX - left, clientY - top].map((pixels) => Math.floor((pixels / width) * span - margin));
    if (column >= 0 && column < side) choose(row * side + column);
  }

  /** @param {number} cell */
  function choose(cell) {
    const state = states[cell];
    if (state === undefined) return;
    chosen = cell;
    assign(cursor, { x: cell % side, y: Math.floor(cell / side) });
    const note = start.avoid.includes(state) ? "dead end" : current.get(state)?.split("-")[1];
    zoom.note.textContent = note ? `${state} · ${note}` : state;
  }

  /** @param {KeyboardEvent} event */
  function steer(event) {
    const step = new Map(Object.entries({ up: -side, down: side, left: -1, right: 1 })).get(wayOf(event.key) ?? "");
    if (step === undefined) return;
    event.preventDefault();
    choose(chosen + step);
    cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  draw("dead", start.avoid, start.avoid.length > 50 ? 0.4 : 0.7);
  draw("start", [start.state], margin * 0.75);
  draw("target", start.targets, margin * 0.9);
  picture.addEventListener("pointermove", point);
  picture.addEventListener("pointerdown", point);
  picture.addEventListener("focus", () => choose(chosen));
  picture.addEventListener("keydown", steer);

  return {
    element: zoom.element,
    show({ marks, path }) {
      current = marks;
      for (const name of ["start-seen", "start-frontier", "goal-seen", "goal-frontier"]) {
        const marked = [...marks.keys()].filter((state) => marks.get(state) === name);
        draw(name, marked, 0.5);
      }
      assign(trail, { points: path.flatMap((state) => centres.get(state) ?? []).join(" ") });
    },
  };
}
