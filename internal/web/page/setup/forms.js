// The two ways to set a puzzle up: field by field, or from a judge's case.

import { ask, failureOf, look } from "../lib/api.js";
import { button, el, fill, form, labelled, say, VERBATIM } from "../lib/dom.js";
import { nameOf, paramsIn } from "../lib/fields.js";
import { forgetGame } from "../lib/kept.js";
import { KINDS, PARAMS_FIELD, requestFor, settingsOf, STATE_FIELDS } from "../lib/puzzles.js";
import { linesOf } from "../lib/words.js";

/**
 * @import { Address } from "../lib/address.js"
 * @import { Field } from "../lib/puzzles.js"
 */

/**
 * @param {Address} address
 * @param {(address: Address) => void} apply
 */
export function settingsForm(address, apply) {
  const fields = [...STATE_FIELDS, ...(KINDS.get(address.puzzle)?.fields ?? [PARAMS_FIELD])];
  const controls = fields.map((field) => controlFor(field, address.settings[field.flag] ?? []));
  const complaint = el("p", { role: "alert" });
  const params = controls.find(({ flag }) => flag === "set");
  // If the file cannot be had, the view says so.
  if (params) requestFor(address).then(({ source }) => params.offer(source ?? ""), () => {});
  /** @param {AbortSignal} signal */
  const check = async (signal) => {
    const edited = Object.fromEntries(controls.map(({ flag, read }) => [flag, read()]));
    const next = { ...address, settings: { ...address.settings, ...edited } };
    // The editor shows a mistake itself, and it may be one in the text.
    if (address.view !== "write" || !params) await look(await requestFor(next), signal);
    apply(next);
  };
  return form(
    { id: "settings-form" },
    () => attempt(check, complaint),
    el("h2", {}, "Edit this puzzle"),
    el("div", { class: "fields" }, ...controls.map(({ element }) => element)),
    complaint,
    el("button", { class: "primary" }, "Apply"),
  );
}

/**
 * Does what a form asks, or else leaves the puzzle as it is and says why.
 * @param {(signal: AbortSignal) => Promise<void>} work
 * @param {HTMLElement} complaint
 */
async function attempt(work, complaint) {
  const reading = new AbortController();
  const { signal } = reading;
  addEventListener("hashchange", () => reading.abort(), { signal });
  try {
    await work(signal);
  } catch (error) {
    if (!signal.aborted) say(complaint, failureOf(error).message, "bad");
  } finally {
    reading.abort();
  }
}

/**
 * @param {Field} field
 * @param {string[]} values
 * @returns {{flag: string, element: HTMLElement, read: () => string[], offer: (source: string) => void}}
 */
export function controlFor({ flag, note, example, type }, values) {
  const title = nameOf(flag) + (note ? ` (${note})` : "");
  if (type === "switch") {
    const box = el("input", { type: "checkbox", name: flag, checked: values.at(-1) === "true" });
    return { flag, element: el("label", { class: "switch" }, box, title), read: () => (box.checked ? ["true"] : []), offer() {} };
  }
  const attributes = { name: flag, placeholder: example, ...VERBATIM };
  const input = type ? el("textarea", { ...attributes, rows: 2 }) : el("input", attributes);
  input.value = values.join(type ? "\n" : ",");
  const shown = input.value;
  const read = () => {
    // A flag that is given twice, or has line breaks, need not read back from its field as it was.
    if (input.value === shown) return values;
    return type === "lines" ? linesOf(input.value) : [input.value.trim()].filter(Boolean);
  };
  const offers = el("div", { class: "row params", role: "group", "aria-label": "The file's parameters" });
  /** @param {string} source */
  const offer = (source) => {
    const buttons = [...paramsIn(source)].map(([name, fallback]) => paramButton(input, name, fallback));
    fill(offers, buttons.length > 0 && el("span", { class: "quiet" }, "Defaults"), ...buttons);
  };
  return { flag, element: el("div", {}, labelled(title, input), flag === "set" && offers), read, offer };
}

/**
 * A button that selects a parameter's value in the field, and first gives it a line if it has none.
 * @param {HTMLInputElement | HTMLTextAreaElement} input
 * @param {string} name
 * @param {string} fallback
 */
function paramButton(input, name, fallback) {
  const line = new RegExp(`^${name}=(.*)`, "md");
  return button(`${name}=${fallback || "…"}`, () => {
    if (!line.test(input.value)) input.value = [...linesOf(input.value), `${name}=${fallback}`].join("\n");
    const [start, end] = line.exec(input.value)?.indices?.[1] ?? [0, 0];
    input.focus();
    input.setSelectionRange(start, end);
    input.dispatchEvent(new Event("input", { bubbles: true }));
  });
}

/**
 * @param {Address} address
 * @param {(address: Address) => void} apply
 */
export function caseForm({ view, puzzle }, apply) {
  const text = el("textarea", { name: "case", rows: 4, placeholder: 'deadends = ["8888"], target = "0009"', ...VERBATIM });
  const complaint = el("p", { role: "alert" });
  /** @param {AbortSignal} signal */
  const load = async (signal) => {
    const found = await ask("case", { puzzle, source: text.value }, signal);
    const flags = found.source ? { ...found.settings, source: found.source } : found.settings;
    forgetGame();
    apply({ view, puzzle: found.puzzle, settings: settingsOf(flags) });
  };
  return form(
    { id: "case-form" },
    () => attempt(load, complaint),
    el("h2", {}, "Or paste a judge's case"),
    labelled("LeetCode 752, 127, 433 or 773, or a safe", text),
    complaint,
    el("button", {}, "Load the case"),
  );
}
