// Asks about the puzzle, and shows the report, or the error at its line.

import { ask, failureOf, look } from "../lib/api.js";
import { button, el, fill, noticeList, say } from "../lib/dom.js";
import { Latest, pause } from "../lib/time.js";
import { auditReport, drawReport, progress, solveReport } from "./report.js";

/**
 * @import { Answer, News, Par, Puzzle, Request, Routes } from "../lib/shapes.js"
 * @import { Context, Report } from "./report.js"
 *
 * @typedef {object} Job
 * @property {Exclude<keyof Routes, "case">} route
 * @property {(puzzle: Puzzle) => Request} request
 * @property {(answer: any, context: Context) => Report} report takes the route's answer
 *
 * @typedef {{job: Job, asked: Request, news: News[], weighted: boolean, answer?: Answer & Par}} Run
 */

const TYPING_PAUSE_MS = 700;

/** @type {Record<string, Job>} */
export const JOBS = {
  solve: { route: "solve", request: (puzzle) => puzzle, report: solveReport },
  audit: { route: "audit", request: (puzzle) => puzzle, report: auditReport },
  draw: { route: "draw", request: (puzzle) => puzzle, report: drawReport },
};

/** @type {Run | undefined} It outlasts a visit to another view. */
let last;

/**
 * @param {ReturnType<typeof import("./editor.js").createEditor> | undefined} editor
 * @param {() => Puzzle} puzzleNow
 * @param {AbortSignal} parent
 */
export function createResults(editor, puzzleNow, parent) {
  const problem = el("div", { id: "problem", role: "alert" });
  const headline = el("p", { id: "headline", role: "status" });
  const warning = el("p", { id: "stale", role: "status", class: "quiet" });
  const body = el("div", { id: "report" });
  const element = el("section", { class: "card results", "aria-label": "Results" }, warning, headline, body);
  const running = new Latest(parent);
  const checking = new Latest(parent);

  /** @param {{message: string, line?: number}} [failure] */
  function showProblem(failure) {
    const line = failure?.line;
    const cause = line ? failure.message.replace(`${puzzleNow().puzzle}:${line}: `, "") : failure?.message;
    editor?.markLine(line, cause);
    if (!failure) return fill(problem);
    const goThere = () => editor?.goToLine(line ?? 1);
    return fill(
      problem,
      el("p", { class: "message bad" }, line !== undefined && button(`Line ${line}`, goThere, { class: "link" }), ` ${cause}`),
    );
  }

  /** Says whether what is shown is still of the puzzle as it is, and returns that. */
  function isCurrent() {
    const isStale = last !== undefined && JSON.stringify(last.asked) !== JSON.stringify(last.job.request(puzzleNow()));
    element.classList.toggle("stale", isStale);
    warning.textContent = isStale ? "The puzzle has changed since this ran." : "";
    return !isStale;
  }

  /**
   * @param {Run} done
   * @param {AbortSignal} signal
   */
  function show({ job, answer, weighted, news }, signal) {
    const report = job.report(answer, { weighted, news, signal });
    say(headline, report.headline, report.tone);
    fill(body, noticeList(answer?.notices), ...report.body);
  }

  /** @param {Job} job */
  async function run(job) {
    checking.cancel();
    const signal = running.begin();
    const puzzle = puzzleNow();
    /** @type {Run} */
    const now = { job, asked: job.request(puzzle), news: [], weighted: false };
    const soFar = el("div", { class: "column" });
    /** @param {News} news */
    const hear = (news) => {
      now.news.push(news);
      fill(soFar, ...progress(now.news));
    };
    last = now;
    isCurrent();
    say(headline, "Searching…");
    fill(body, button("Cancel", cancel), soFar);
    try {
      /** @type {Answer & Par} */
      const answer = await ask(job.route, now.asked, signal, job === JOBS.solve ? hear : undefined);
      // A bound does not say whether it is a cost.
      if (answer.at_least) now.weighted = await look(puzzle, signal).then(({ weighted }) => weighted, () => true);
      signal.throwIfAborted();
      now.answer = answer;
      if (isCurrent()) showProblem();
      show(now, signal);
    } catch (error) {
      if (signal.aborted) return;
      const failure = failureOf(error);
      say(headline, failure.message, "bad");
      fill(body, noticeList(failure.notices));
      if (isCurrent()) {
        showProblem(failure.line ? failure : undefined);
        editor?.reveal();
      }
    }
  }

  function cancel() {
    running.cancel();
    last = undefined;
    isCurrent();
    say(headline, "Cancelled.");
    fill(body);
    document.getElementById("solve")?.focus();
  }

  /** Loads the text once the typing pauses, to find its errors early. */
  async function check() {
    const signal = checking.begin();
    isCurrent();
    try {
      await pause(TYPING_PAUSE_MS, signal);
      await look(puzzleNow(), signal);
      showProblem();
    } catch (error) {
      if (!signal.aborted) showProblem(failureOf(error));
    }
  }

  if (!last?.answer || last.asked.puzzle !== puzzleNow().puzzle) last = undefined;
  if (last) show(last, running.begin());
  else say(headline, "Solve finds a shortest solution, Audit looks at every state that play can reach, and Draw shows them.");
  isCurrent();
  return { element, problem, run, check, showProblem };
}
