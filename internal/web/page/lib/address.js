// The one puzzle of every view, as a hash: #VIEW/PUZZLE?FLAG=VALUE, with draft/ before a rule file that is in the editor.

import { Failure } from "./api.js";
import { draftOf, lastOpen } from "./drafts.js";
import { keepHash, keptHash } from "./kept.js";
import { galleryFiles, isRuleFile, KINDS, presetOf } from "./puzzles.js";

/**
 * @import { Settings } from "./shapes.js"
 * @typedef {{view: string, puzzle: string, isDraft?: boolean, settings: Settings}} Address
 */

const FORM = /^#(play|watch|write)(?:\/(draft\/)?([^/?]*))?(?:\?(.*))?$/;
const FIRST_FILE = "jugs.star";

/**
 * The address in the browser. One that names no puzzle means the one that was last open.
 * @returns {Promise<Address>}
 */
export async function currentAddress() {
  const address = parseAddress(location.hash);
  if (address.puzzle) return address;
  const { view } = address;
  const kept = parseAddress(FORM.test(keptHash() ?? "") ? String(keptHash()) : "");
  const isBare = Object.keys(address.settings).length === 0;
  if (isBare && kept.puzzle && (view !== "write" || isRuleFile(kept.puzzle))) return parseAddress(hashOf({ ...kept, view }));
  const fallback = presetOf(view === "write" ? await lastFile() : "lock");
  return { ...fallback, view, isDraft: view === "write", settings: isBare ? fallback.settings : address.settings };
}

/** The file that the editor last had, which is all that the first release kept of the puzzle. */
export async function lastFile() {
  const file = lastOpen() ?? "";
  return draftOf(file) !== undefined || (await galleryFiles()).has(file) ? file : FIRST_FILE;
}

/**
 * @param {string} hash
 * @returns {Address}
 */
function parseAddress(hash) {
  const match = FORM.exec(hash || "#play");
  if (!match) throw new Failure("This address is malformed. It should look like #play/lock?to=0202.");
  const [, view, draft, name, query] = match;
  const puzzle = decode(name ?? "");
  if (puzzle && !isRuleFile(puzzle) && !KINDS.has(puzzle)) {
    throw new Failure(`This address names “${puzzle}”, and there is no such puzzle.`);
  }
  const settings = query === undefined ? presetOf(puzzle).settings : parseSettings(query);
  return { view, puzzle, isDraft: isRuleFile(puzzle) && (Boolean(draft) || view === "write"), settings };
}

/**
 * URLSearchParams would take the + of a lockbox's "+1" for a space, and pass over broken escapes.
 * @param {string} query
 */
function parseSettings(query) {
  /** @type {Settings} */
  const settings = Object.create(null);
  for (const pair of query.split("&").filter(Boolean)) {
    const [name, ...value] = pair.split("=").map(decode);
    (settings[name] ??= []).push(value.join("="));
  }
  return settings;
}

/** @param {Address} address */
export function hashOf({ view, puzzle, isDraft, settings }) {
  const pairs = Object.entries(settings).flatMap(([name, values]) => values.map((value) => `${encode(name)}=${encode(value)}`));
  // A built-in puzzle with no query at all is its preset.
  const query = pairs.length > 0 || KINDS.has(puzzle) ? `?${pairs.join("&")}` : "";
  return `#${view}/${isDraft && view !== "write" ? "draft/" : ""}${encode(puzzle)}${query}`;
}

/**
 * Opens an address, even the one that is open.
 * @param {Address} address
 */
export function go(address) {
  const before = location.hash;
  location.hash = hashOf(address);
  if (location.hash === before) dispatchEvent(new Event("hashchange"));
}

/**
 * Makes an address the current one, without opening its view again.
 * @param {Address} address
 */
export function adopt(address) {
  if (location.hash !== hashOf(address)) history.replaceState(null, "", hashOf(address));
  keepHash(hashOf(address));
}

/**
 * @param {Address} address
 * @param {string} flag
 * @param {string[]} values
 * @returns {Address}
 */
export const withSetting = (address, flag, values) => ({ ...address, settings: { ...address.settings, [flag]: values } });

/** @param {string} text */
const encode = (text) => encodeURIComponent(text).replaceAll("%2C", ",").replaceAll("%2B", "+");

/** @param {string} text */
function decode(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    throw new Failure("This address is malformed: it has a broken % escape. Was it cut short?");
  }
}
