// Watch: three searches of one puzzle, side by side on one timeline.

import { MARKS, mark } from "../diagram/marks.js";
import { ask, look } from "../lib/api.js";
import { el, fill, noticeList, svg } from "../lib/dom.js";
import { BARS_CAPTION, sizesOf } from "./bars.js";
import { graphChart } from "./graph.js";
import { gridChart, gridFor } from "./grid.js";
import { Lane } from "./lane.js";
import { timeline } from "./timeline.js";

/** @import { Position, Puzzle } from "../lib/shapes.js" */

const SEARCHES = [
  { strategy: "bfs", title: "One-sided", idea: "Spreads from the start, layer by layer." },
  { strategy: "bidirectional", title: "Two-sided", idea: "Spreads from both ends until they meet." },
  { strategy: "astar", title: "A*", idea: "Takes the most promising state first." },
];

/**
 * @param {HTMLElement} view
 * @param {Puzzle} puzzle
 * @param {AbortSignal} signal
 */
export async function openWatch(view, puzzle, signal) {
  fill(view, el("p", { class: "loading" }, "Setting up…"));
  const start = await look(puzzle, signal);
  const { chart, caption } = await chooseChart(puzzle, start, signal);
  const lanes = SEARCHES.map((kind) => new Lane(kind, start, chart));
  let largestStep = 1;
  const time = timeline((step) => lanes.forEach((lane) => lane.show(step, largestStep)), signal);
  const key = el("div", { class: "key" }, chart && legend(), el("p", {}, caption));
  fill(
    view,
    el("h1", { class: "unseen" }, "Watch the search"),
    time.element,
    el("div", { class: "lanes" }, ...lanes.map(({ element }) => element)),
    key,
    noticeList(start.notices),
  );
  /** @param {Lane} lane */
  async function search(lane) {
    await lane.search(puzzle, () => search(lane), signal);
    largestStep = Math.max(largestStep, ...sizesOf(lane.steps));
    time.extendTo(lane.steps.length);
  }
  await Promise.all(lanes.map(search));
  if (lanes.some((lane) => lane.isOutgrown))
    key.append(el("p", {}, `A search with too many states to draw has bars. ${BARS_CAPTION}`));
}

/**
 * Returns how to draw each state, or no chart if the space is too large for that.
 * @param {Puzzle} puzzle
 * @param {Position} start
 * @param {AbortSignal} signal
 */
async function chooseChart(puzzle, start, signal) {
  const grid = gridFor(puzzle, start);
  if (grid) return { chart: () => gridChart(grid, start), caption: `${grid.caption} Point at a cell to see its state.` };
  const sketch = await ask("graph", puzzle, signal);
  if (sketch.status !== "complete") return { caption: `This space is too large to draw. ${BARS_CAPTION}` };
  return { chart: () => graphChart(sketch, start), caption: "The states are in rows by their distance from the start. Any that it cannot reach come last." };
}

function legend() {
  const items = Object.entries(MARKS).map(([name, { label }]) =>
    el("li", {}, svg("svg", { viewBox: "-8 -8 16 16", "aria-hidden": true }, mark(name, 0, 0, 6)), label),
  );
  return el("ul", { class: "row legend", "aria-label": "Legend" }, ...items);
}
