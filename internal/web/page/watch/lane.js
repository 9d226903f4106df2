// One search's column: its count, its chart and its outcome.

import { ask, failureOf } from "../lib/api.js";
import { assign, button, el, fill, say } from "../lib/dom.js";
import { count, extent, figure, limitOf, sentence } from "../lib/words.js";
import { barChart } from "./bars.js";

/**
 * @import { Tone } from "../lib/dom.js"
 * @import { Position, Puzzle, Solution, Step } from "../lib/shapes.js"
 *
 * @typedef {object} Moment
 * @property {number} step
 * @property {number} largestStep the most states that any of the searches expands in one step
 * @property {Map<string, string>} marks the name of each state's mark
 * @property {string[]} path empty until the search ends
 *
 * @typedef {{element: Element, show: (moment: Moment) => void}} Chart
 */

// A path of longer states than this is spelt by its moves.
const LONGEST_SPELT = 14;

export class Lane {
  /** @type {Step[]} */
  steps = [];
  /** Whether the search met too many states for its chart. */
  isOutgrown = false;

  #search;
  #start;
  #makeChart;
  /** @type {{chart: Chart, solution: Solution} | undefined} */
  #replay;
  #shown = { step: -1, largestStep: 0 };
  #idea = el("p", { class: "idea" });
  #expanded = el("strong", { class: "expanded" }, "–");
  #frame = el("div", { class: "chart" });
  #route = el("p", { class: "route" });
  #outcome = el("p", { role: "status" });

  /**
   * @param {{strategy: string, title: string, idea: string}} search
   * @param {Position} start
   * @param {() => Chart} [makeChart]
   */
  constructor(search, start, makeChart) {
    const { strategy, title, idea } = search;
    this.#search = search;
    this.#start = start;
    this.#makeChart = makeChart;
    this.#idea.textContent = idea;
    const header = el("header", {}, el("h2", {}, title), el("p", {}, this.#expanded, " expanded"));
    this.element = el("section", { id: `lane-${strategy}`, class: "card lane" }, header, this.#idea, this.#frame, this.#outcome);
  }

  /**
   * @param {Puzzle} puzzle
   * @param {() => unknown} retry
   * @param {AbortSignal} signal
   */
  async search(puzzle, retry, signal) {
    const again = button("Try again", retry, { class: "again" });
    if (this.element.contains(document.activeElement)) assign(this.element, { tabindex: -1 }).focus();
    this.element.classList.remove("absent");
    this.#replay = undefined;
    this.#shown.step = -1;
    fill(this.#frame);
    say(this.#outcome, "Searching…");
    try {
      const replay = await ask("watch", { ...puzzle, strategy: this.#search.strategy }, signal);
      const solution = replay.solution ?? replay;
      this.steps = replay.steps ?? [];
      this.isOutgrown = this.#makeChart !== undefined && replay.listed === false;
      const chart = (replay.listed && this.#makeChart?.()) || barChart(this.steps);
      const idea = replay.solution?.stats?.engine === "dijkstra" ? "With no estimate, this is Dijkstra's search." : this.#search.idea;
      this.#idea.textContent = idea + (replay.classes ? " Symmetric states count as one." : "");
      this.#replay = { chart, solution };
      fill(this.#frame, chart.element, this.#route, solution.status === "gave_up" && again);
    } catch (error) {
      if (signal.aborted) return;
      const { message, line } = failureOf(error);
      const unsuited = line ? undefined : /cannot apply: (.*?)(?:; astar .*)?$/.exec(message)?.[1];
      this.element.classList.add("absent");
      say(this.#outcome, unsuited ? sentence(`This search cannot apply: ${unsuited}`) : message, unsuited ? "plain" : "bad");
      fill(this.#frame, !unsuited && again);
    }
  }

  /**
   * @param {number} time
   * @param {number} largestStep
   */
  show(time, largestStep) {
    const step = Math.min(time, this.steps.length);
    if (!this.#replay || (step === this.#shown.step && largestStep === this.#shown.largestStep)) return;
    this.#shown = { step, largestStep };
    const { chart, solution } = this.#replay;
    const isOver = step === this.steps.length;
    const marks = this.#marksAt(step);
    const path = (isOver && solution.states) || [];
    chart.show({ step, largestStep, marks, path });
    const isWordy = path.some((state) => state.length > LONGEST_SPELT);
    this.#route.textContent = (isWordy ? (solution.moves ?? []) : path).join(" → ");
    this.#expanded.textContent = figure(this.steps[step - 1]?.expanded ?? 0);
    this.#outcome.setAttribute("aria-live", isOver ? "polite" : "off");
    if (isOver) return say(this.#outcome, ...outcomeOf(solution, this.#start.weighted));
    const frontier = [...marks.values()].filter((name) => name.endsWith("frontier")).length;
    const isListed = this.steps[0].states !== undefined;
    say(this.#outcome, isListed ? `${count(frontier, "state")} on the frontier` : `Step ${step} of ${this.steps.length}`);
  }

  /**
   * A state is on the frontier from when it is found until it is expanded.
   * @param {number} step
   */
  #marksAt(step) {
    const isTwoSided = this.#search.strategy === "bidirectional";
    const marks = new Map(isTwoSided ? this.#start.targets.map((state) => [state, "goal-frontier"]) : []);
    marks.set(this.#start.state, "start-frontier");
    for (const { side, states = [], found = [] } of this.steps.slice(0, step)) {
      for (const state of found) if (!marks.has(state)) marks.set(state, `${side}-frontier`);
      for (const state of states) marks.set(state, `${side}-seen`);
    }
    // Under a symmetry, another state may have been expanded in the start's name.
    if (this.steps.slice(0, step).some(({ side }) => side === "start")) marks.set(this.#start.state, "start-seen");
    return marks;
  }
}

/**
 * @param {Solution} solution
 * @param {boolean} weighted
 * @returns {[string, Tone]}
 */
function outcomeOf(solution, weighted) {
  if (solution.status === "solved") return [`Solved: ${extent(solution)}.`, "good"];
  return solution.status === "gave_up" ? [limitOf(solution, weighted), "plain"] : [sentence(`Impossible: ${solution.reason}`), "warn"];
}
