// Many levels of one puzzle: a pack as a table, and generated ones as pictures. Each opens in Play.

import { hashOf, withSetting } from "../lib/address.js";
import { assign, button, el, fill, form, labelled, VERBATIM } from "../lib/dom.js";
import { count, extent, figure, limitOf, linesOf } from "../lib/words.js";
import { picture } from "./report.js";

/**
 * @import { Address } from "../lib/address.js"
 * @import { Crop, Level, Pack, Settings } from "../lib/shapes.js"
 * @import { Report } from "./report.js"
 * @import { Job } from "./results.js"
 */

/** @type {Record<string, (level: Level) => number | undefined>} */
const COLUMNS = {
  Level: ({ audit }) => audit.each,
  Par: ({ audit }) => audit.cost,
  Solutions: ({ audit }) => (audit.count === undefined ? undefined : Number(audit.count)),
  States: ({ audit }) => audit.states,
  Unwinnable: ({ audit }) => audit.unwinnable,
  Stuck: ({ audit }) => audit.stuck,
};

// The forms are made once, so that what is typed in them outlasts a visit to Play.
const name = el("input", { id: "pack-name", placeholder: "level", required: true, ...VERBATIM });
const values = el("textarea", { id: "pack-values", rows: 4, placeholder: "2..6", required: true, ...VERBATIM });
const expect = el("textarea", { id: "expect", rows: 2, placeholder: "length=8\nunique=true", ...VERBATIM });
const limit = el("input", { id: "how-many", type: "number", min: 1, max: 100, value: 6, required: true });
const seed = el("input", { id: "seed", type: "number", min: 0, max: 1e9, value: 0, required: true });
const packPanel = el("details", { id: "pack" });
const cropPanel = el("details", { id: "generate" });

/**
 * @param {() => Address} addressNow
 * @param {(job: Job) => void} run
 */
export function levelForms(addressNow, run) {
  const packForm = form(
    { class: "column" },
    () => run(packJob(addressNow())),
    labelled("The parameter or flag that varies", name),
    labelled("A range, a value a line, or boards with blank lines between", values),
    el("button", {}, "Audit each level"),
  );
  const cropForm = form(
    { class: "column" },
    () => run(cropJob(addressNow())),
    labelled("Expectations (one a line)", expect),
    el("div", { class: "row" }, labelled("How many", limit), labelled("Seed", seed)),
    el("button", {}, "Generate"),
  );
  fill(packPanel, el("summary", {}, "Audit a pack"), packForm);
  fill(cropPanel, el("summary", {}, "Generate levels"), cropForm);
  return el("div", { class: "levels" }, packPanel, cropPanel);
}

/**
 * @param {Address} address
 * @returns {Job}
 */
function packJob(address) {
  const [varied, pack] = [name.value.trim(), values.value];
  const each = `${varied}=${/^\s*-?\d+\.\.-?\d+\s*$/.test(pack) ? pack.trim() : "@pack"}`;
  /**
   * The pack takes the place of the puzzle's own value.
   * @param {Settings} settings
   */
  const others = ({ [varied]: own, set = [], ...rest }) => ({
    ...rest,
    ...(varied === "avoid" && own ? { avoid: own } : {}),
    set: set.filter((line) => line.split("=")[0].trim() !== varied),
  });
  const base = { ...address, view: "play", settings: others(address.settings) };
  return {
    route: "pack",
    request: (puzzle) => ({ ...puzzle, settings: others(puzzle.settings), each, pack }),
    report: (answer) => packReport(answer, base),
  };
}

/**
 * @param {Pack} pack
 * @param {Address} base
 * @returns {Report}
 */
function packReport(pack, base) {
  const { levels } = pack;
  if (!levels) return { headline: limitOf(pack, false), tone: "plain", body: [] };
  const rows = new Map(levels.map((level) => [level, levelRow(level, base)]));
  const body = el("tbody", {}, ...rows.values());
  const heads = Object.entries(COLUMNS).map(([title, valueOf]) => {
    const head = el("th", { scope: "col" }, button(title, sort, { class: "link" }));
    function sort() {
      const way = head.getAttribute("aria-sort") === "ascending" ? -1 : 1;
      for (const other of heads) assign(other, { "aria-sort": other === head && (way > 0 ? "ascending" : "descending") });
      // A level that has no such figure comes last either way.
      const rank = (/** @type {Level} */ level) => way * (valueOf(level) ?? way * Number.MAX_VALUE);
      fill(body, ...[...rows].sort(([a], [b]) => rank(a) - rank(b)).map(([, row]) => row));
    }
    return head;
  });
  const solved = levels.filter(({ audit }) => audit.cost !== undefined).length;
  return {
    headline: `${count(levels.length, "level")}, with a par for ${figure(solved)}.`,
    tone: solved === levels.length ? "good" : "warn",
    body: [el("div", { class: "wide" }, el("table", { class: "pack" }, el("thead", {}, el("tr", {}, ...heads)), body))],
  };
}

/**
 * @param {Level} level
 * @param {Address} base
 */
function levelRow(level, base) {
  const { label, flag, value, audit } = level;
  const href = hashOf(withSetting(base, flag, [...(base.settings[flag] ?? []), value]));
  const head = el("th", { scope: "row" }, el("a", { href }, `${audit.each} ${label}`.trim()));
  if (audit.states === undefined) return el("tr", {}, head, el("td", { colspan: 5, class: "quiet" }, audit.reason));
  const figures = Object.values(COLUMNS).slice(1).map((valueOf) => valueOf(level));
  return el("tr", {}, head, ...figures.map((n) => el("td", {}, n === undefined ? "none" : figure(n))));
}

/**
 * @param {Address} address
 * @returns {Job}
 */
function cropJob(address) {
  const order = { expect: linesOf(expect.value), limit: limit.valueAsNumber, seed: seed.valueAsNumber };
  return {
    route: "generate",
    request: (puzzle) => ({ ...puzzle, ...order }),
    report: (answer) => cropReport(answer, { ...address, view: "play" }),
  };
}

/**
 * @param {Crop} crop
 * @param {Address} base
 * @returns {Report}
 */
function cropReport(crop, base) {
  const { levels = [], tried = 0, status } = crop;
  const items = levels.map((level) => {
    const par = level.cost === undefined ? "No solution" : `Play: ${extent(level)}`;
    const link = el("a", { href: hashOf(withSetting(base, "from", [level.state])) }, par);
    return el("li", {}, link, picture(level.picture, level.state));
  });
  const found = `Found ${count(levels.length, "level")} in ${count(tried, "candidate")}.`;
  return {
    headline: status === "gave_up" ? `${found} ${limitOf(crop, false)}` : found,
    tone: status === "gave_up" ? "plain" : levels.length > 0 ? "good" : "warn",
    body: [el("ol", { class: "steps crop" }, ...items)],
  };
}
