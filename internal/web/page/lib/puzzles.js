// The built-in puzzles as the page offers them, and the way from an address to a request.

import { examples, Failure } from "./api.js";
import { draftOf } from "./drafts.js";

/**
 * @import { Address } from "./address.js"
 * @import { Puzzle } from "./shapes.js"
 * @typedef {{flag: string, note?: string, example?: string, type?: "text" | "lines" | "switch"}} Field
 * @typedef {{title: string, rule: string, preset: Record<string, string>, fields: Field[]}} Kind
 */

/** @type {Field[]} */
export const STATE_FIELDS = [{ flag: "from" }, { flag: "to" }, { flag: "avoid" }];

/** @type {Field} */
export const PARAMS_FIELD = { flag: "set", note: "one a line", example: "name=value", type: "lines" };

/** @type {Record<string, Kind>} */
const kinds = {
  lock: {
    title: "Lock",
    rule: "Turn one wheel at a time. The lock jams on a dead end.",
    preset: { to: "0202", avoid: "0201,0101,0102,1212,2002" },
    fields: [
      { flag: "wheels", example: "as in the target" },
      { flag: "symbols", example: "0123456789" },
    ],
  },
  counter: {
    title: "Lockbox",
    rule: "Each button does arithmetic on the display.",
    preset: { to: "77" },
    fields: [
      { flag: "ops", example: "+1,*2" },
      { flag: "mod", note: "0 for never", example: "10000" },
      { flag: "max", note: "with no wrap" },
    ],
  },
  graph: {
    title: "Safe",
    rule: "Each move follows an arrow.",
    preset: { from: "A", to: "K", edges: "A,B A,C B,D B,E C,E C,F D,G E,H F,I H,G H,J I,L J,K G,D I,H L,M M,K" },
    fields: [
      { flag: "edges", example: "a,b b,c", type: "text" },
      { flag: "source", note: "its text, in place of moves", example: "a b 2.5", type: "text" },
      { flag: "undirected", type: "switch" },
      { flag: "weighted", type: "switch" },
    ],
  },
  ladder: {
    title: "Ladder",
    rule: "Change one letter at a time. Every rung must be a word.",
    preset: { from: "cold", to: "warm" },
    fields: [{ flag: "words", example: "English", type: "text" }],
  },
  gene: {
    title: "Gene",
    rule: "Mutate one base at a time. Every gene must be in the bank.",
    preset: { from: "AACCGGTT", to: "AAACGGTA", bank: "AACCGGTA,AACCGCTA,AAACGGTA,AACCGCTT,AAACGCTA" },
    fields: [{ flag: "bank", type: "text" }],
  },
  slide: {
    title: "Tiles",
    rule: "Slide a tile into the gap.",
    preset: { from: "4 1 3/7 2 6/5 8 0" },
    fields: [{ flag: "size", example: "as the start shows" }],
  },
};

export const KINDS = new Map(Object.entries(kinds));

/** @param {string} flag */
export const isSwitch = (flag) => [...KINDS.values()].some(({ fields }) => fields.some((field) => field.flag === flag && field.type === "switch"));

/** @param {string} puzzle */
export const isRuleFile = (puzzle) => puzzle.endsWith(".star");

/** @param {string} puzzle */
export const titleOf = (puzzle) => KINDS.get(puzzle)?.title ?? puzzle;

/** @param {Record<string, string>} flags */
export const settingsOf = (flags) => Object.fromEntries(Object.entries(flags).map(([flag, value]) => [flag, [value]]));

/**
 * @param {string} puzzle
 * @returns {Address}
 */
export const presetOf = (puzzle) => ({ view: "play", puzzle, settings: settingsOf(KINDS.get(puzzle)?.preset ?? {}) });

/** @param {Puzzle} lock */
export const symbolsOf = (lock) => [...(lock.settings.symbols?.at(-1) || "0123456789")];

/** The gallery's sources, by file name. */
export const galleryFiles = async () => new Map((await examples()).map(({ name, source }) => [`${name}.star`, source]));

/**
 * @param {Address} address
 * @returns {Promise<Puzzle>}
 */
export async function requestFor({ puzzle, isDraft, settings: { source: graphFile, ...settings } }) {
  if (!isRuleFile(puzzle)) return { puzzle, settings, source: graphFile?.at(-1) };
  const source = (isDraft ? draftOf(puzzle) : undefined) ?? (await galleryFiles()).get(puzzle);
  if (source === undefined) {
    throw new Failure(`There is no rule file “${puzzle}” in ${isDraft ? "this browser's editor" : "the gallery"}.`);
  }
  return { puzzle, settings, source };
}
