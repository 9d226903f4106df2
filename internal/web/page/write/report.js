// The answers of solve, audit and draw, as something to read.

import { showDrawing } from "../diagram/drawing.js";
import { el } from "../lib/dom.js";
import { count, extent, figure, limitOf, sentence } from "../lib/words.js";

/**
 * @import { Child, Tone } from "../lib/dom.js"
 * @import { Audit, Drawing, News, Path, Solution } from "../lib/shapes.js"
 * @typedef {{headline: string, tone: Tone, body: Child[]}} Report
 * @typedef {{weighted: boolean, news: News[], signal: AbortSignal}} Context The signal ends the life of the report.
 */

const MOST_STEPS = 500;
const MOST_BOUNDS = 10;

/**
 * @param {Solution} solution
 * @param {Context} context
 * @returns {Report}
 */
export function solveReport(solution, { weighted, news }) {
  const { stats } = solution;
  const effort =
    stats && el("p", { class: "quiet" }, `${count(stats.expanded, "state")} expanded, by the “${stats.engine}” engine.`);
  if (solution.status !== "solved") return unsolved(solution, [effort, ...progress(news)], weighted);
  return { headline: `Solved: ${extent(solution)}.`, tone: "good", body: [caveat(solution), steps(solution), effort, ...progress(news)] };
}

/**
 * What a search has derived, and each bound that it has proved.
 * @param {News[]} news
 */
export function progress(news) {
  const findings = news.flatMap(({ finding }) => (finding ? el("li", {}, finding) : []));
  const bounds = news.filter(({ event }) => event === "bound").slice(-MOST_BOUNDS);
  const most = Math.log2(2 + (bounds.at(-1)?.expanded ?? 0));
  const rows = bounds.map(({ bound = 0, expanded = 0 }) => {
    const bar = el("meter", { value: Math.log2(1 + expanded) / most, "aria-hidden": true });
    return el("li", {}, el("span", {}, `Par ≥ ${figure(bound)}`), bar, el("span", {}, `after ${count(expanded, "state")}`));
  });
  return [
    findings.length > 0 && section("What was derived", el("ul", { class: "notices derived" }, ...findings)),
    rows.length > 0 && section("The bound, as it rose", el("ol", { class: "bounds" }, ...rows)),
  ];
}

/**
 * @param {Audit} audit
 * @param {Context} context
 * @returns {Report}
 */
export function auditReport(audit, { weighted }) {
  const { solution, first_trap: trap, hardest, nearest_miss: miss, unreached_moves: unreached = [] } = audit;
  const unused = (audit.unused_moves ?? []).filter((name) => !unreached.includes(name));
  /** @type {(title: string, names?: string[]) => ReturnType<typeof section> | false} */
  const list = (title, names = []) => names.length > 0 && section(title, el("p", {}, names.join(", ")));
  const body = [
    facts({ States: audit.states, "States, at least": audit.states_at_least, Unwinnable: audit.unwinnable, Stuck: audit.stuck }),
    solution && section("An optimal solution", steps(solution)),
    trap && section(`The shortest way to lose, in ${count(trap.moves?.length ?? 0, "move")}`, steps(trap)),
    hardest &&
      hardest.count > 0 &&
      section(
        `The hardest start: ${extent(hardest)}`,
        hardest.count > 1 && el("p", { class: "quiet" }, `One of ${figure(hardest.count)} that are as hard.`),
        picture(hardest.picture, hardest.states[0]),
      ),
    miss && section(`The nearest miss, which differs from a goal in ${count(miss.differences, "place")}`, steps(miss)),
    list("Moves that are never legal", unused),
    list("Moves that are never reached, as play stops at a goal first", unreached),
    list("Fields that never change", audit.constant_fields),
    list("Fields that change in no optimal solution", audit.needless_fields),
  ];
  if (audit.status === "gave_up" || !solution) return unsolved(audit, body, weighted);
  const ways = audit.count === "1" ? "a unique route" : count(BigInt(audit.count ?? 0), "optimal solution");
  return { headline: `Par is ${extent(audit)}, with ${ways}.`, tone: "good", body };
}

/**
 * @param {Drawing} drawing
 * @param {Context} context
 * @returns {Report}
 */
export function drawReport(drawing, { weighted, signal }) {
  if (!drawing.svg) return unsolved(drawing, [], weighted);
  const src = URL.createObjectURL(new Blob([drawing.svg], { type: "image/svg+xml" }));
  signal.addEventListener("abort", () => URL.revokeObjectURL(src));
  const download = el("a", { class: "button", href: src, download: "drawing.svg" }, "Save the drawing");
  const frame = showDrawing(drawing.svg, `The state space: ${drawing.caption}`);
  return { headline: sentence(drawing.caption ?? "drawn"), tone: "plain", body: [frame, el("p", {}, download)] };
}

/**
 * @param {Solution | Audit} answer
 * @param {Child[]} body
 * @param {boolean} weighted
 * @returns {Report}
 */
function unsolved(answer, body, weighted) {
  body = [caveat(answer), ...body];
  if (answer.status === "gave_up") return { headline: limitOf(answer, weighted), tone: "plain", body };
  const blockers = answer.blocked_by && section("Blocked by", el("p", {}, answer.blocked_by.join(", ")));
  return { headline: sentence(`Impossible: ${answer.reason}`), tone: "warn", body: [blockers, ...body] };
}

/** @param {Solution | Audit} answer */
const caveat = ({ assumes }) => assumes && el("p", {}, `This rests on promises that were not proved: ${assumes.join(", ")}.`);

/** @param {Path} path */
function steps({ states = [], moves = [], pictures }) {
  const items = states.slice(0, MOST_STEPS + 1).map((state, i) => {
    return el("li", {}, el("span", {}, i === 0 ? "Start" : `${i}. ${moves[i - 1]}`), picture(pictures?.[i], state));
  });
  const rest = states.length - items.length;
  return el("ol", { class: "steps", tabindex: 0 }, ...items, rest > 0 && el("li", {}, `and ${count(rest, "more move")}`));
}

/**
 * @param {string | undefined} drawn
 * @param {string} state
 */
export const picture = (drawn, state) => el("pre", { class: drawn === undefined && "bare" }, drawn ?? state);

/**
 * @param {string} title
 * @param {Child[]} children
 */
const section = (title, ...children) => el("section", {}, el("h2", {}, title), ...children);

/** @param {Record<string, number | undefined>} figures */
function facts(figures) {
  const items = Object.entries(figures).map(
    ([name, n]) => n !== undefined && el("div", {}, el("dt", {}, name), el("dd", {}, figure(n))),
  );
  return el("dl", { class: "score" }, ...items);
}
