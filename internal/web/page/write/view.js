// Write: the puzzle's text, beside what can be asked about it.

import { go, hashOf, lastFile, withSetting } from "../lib/address.js";
import { button, el, fill, say } from "../lib/dom.js";
import { draftOf, keepDraft, rememberOpen } from "../lib/drafts.js";
import { galleryFiles, isRuleFile, PARAMS_FIELD, requestFor, titleOf } from "../lib/puzzles.js";
import { controlFor } from "../setup/forms.js";
import { createEditor } from "./editor.js";
import { fileBar } from "./files.js";
import { levelForms } from "./levels.js";
import { createResults, JOBS } from "./results.js";

/**
 * @import { Address } from "../lib/address.js"
 * @import { Puzzle } from "../lib/shapes.js"
 *
 * @typedef {object} Desk
 * @property {HTMLElement} element
 * @property {ReturnType<typeof createResults>} results
 * @property {() => Address} addressNow
 * @property {() => void} [settle] is called once the element is in the page
 * @property {() => void} [save]
 */

const KEYS =
  "Ctrl+Enter solves, Ctrl+Shift+Enter audits, Alt+Enter draws, Ctrl+S saves. Tab indents or completes; Escape and then Tab leaves the editor.";

/** Choosing a file builds the view anew, and the chooser should keep the focus. */
let isChoosing = false;

/**
 * @param {HTMLElement} view
 * @param {Address} address
 * @param {(address: Address) => void} onChange is told of each change to the puzzle
 * @param {AbortSignal} signal
 */
export async function openWrite(view, address, onChange, signal) {
  const [puzzle, gallery, file] = await Promise.all([requestFor(address), galleryFiles(), lastFile()]);
  signal.throwIfAborted();
  const desk = isRuleFile(address.puzzle)
    ? ruleDesk(address, puzzle.source ?? "", gallery, onChange, signal)
    : builtInDesk(address, puzzle, file, signal);
  const { results, addressNow } = desk;

  /** @param {string} next */
  const leaveFor = (next) => go({ ...addressNow(), view: next });
  const actions = el(
    "div",
    { class: "row actions" },
    button("Solve", () => results.run(JOBS.solve), { id: "solve", class: "primary", "aria-keyshortcuts": "Control+Enter" }),
    button("Audit", () => results.run(JOBS.audit), { id: "audit", "aria-keyshortcuts": "Control+Shift+Enter" }),
    button("Draw", () => results.run(JOBS.draw), { id: "draw", "aria-keyshortcuts": "Alt+Enter" }),
    el(
      "span",
      { class: "row onward" },
      button("Play this", () => leaveFor("play"), { id: "play-this" }),
      button("Watch this", () => leaveFor("watch")),
    ),
  );
  const outcome = el("div", { class: "column" }, actions, levelForms(addressNow, results.run), results.element);
  fill(view, el("h1", { class: "unseen" }, "Write a rule file"), el("div", { class: "desk" }, desk.element, outcome));
  desk.settle?.();

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const isCommand = event.ctrlKey || event.metaKey;
    if (event.key === "Enter" && isCommand) results.run(event.shiftKey ? JOBS.audit : JOBS.solve);
    else if (event.key === "Enter" && event.altKey) results.run(JOBS.draw);
    else if (event.key === "s" && isCommand && desk.save) desk.save();
    else return;
    event.preventDefault();
  }

  document.addEventListener("keydown", onKey, { signal });
}

/**
 * @param {Address} address
 * @param {Puzzle} puzzle
 * @param {string} file
 * @param {AbortSignal} signal
 * @returns {Desk}
 */
function builtInDesk(address, puzzle, file, signal) {
  const href = hashOf({ view: "write", puzzle: file, settings: {} });
  const element = el(
    "section",
    { class: "card column" },
    el("h2", {}, `${titleOf(address.puzzle)} is built in, so it has no text`),
    el("p", {}, "Change it in Settings, and solve, audit or draw it here. A puzzle of your own is a rule file."),
    el("p", {}, el("a", { id: "to-editor", class: "button", href }, `Edit ${file}, or begin a new file`)),
  );
  return { element, results: createResults(undefined, () => puzzle, signal), addressNow: () => address };
}

/**
 * @param {Address} address
 * @param {string} text
 * @param {Map<string, string>} gallery
 * @param {(address: Address) => void} onChange
 * @param {AbortSignal} signal
 * @returns {Desk}
 */
function ruleDesk(address, text, gallery, onChange, signal) {
  const name = address.puzzle;
  rememberOpen(name);
  const params = controlFor(PARAMS_FIELD, address.settings.set ?? []);
  const addressNow = () => withSetting({ ...address, isDraft: true }, "set", params.read());
  const settings = () => addressNow().settings;
  const storageWarning = el("p", { role: "alert" });
  const editor = createEditor(text, () => {
    const isKept = keepDraft(name, editor.text() === gallery.get(name) ? undefined : editor.text());
    say(storageWarning, isKept ? "" : "The browser will not store this text. Save it before you leave.", "warn");
    noteText();
  });
  const results = createResults(editor, () => ({ puzzle: name, settings: settings(), source: editor.text() }), signal);
  const files = fileBar({ name, gallery, editor, settings, complain: (message) => results.showProblem({ message }) });

  function noteText() {
    files.refresh();
    params.offer(editor.text());
    noteChange();
  }

  function noteChange() {
    onChange(addressNow());
    results.check();
  }

  // Without this, a key pressed here would overwrite what another tab has written.
  function followOtherTab() {
    const stored = draftOf(name) ?? gallery.get(name);
    if (stored === undefined || stored === editor.text()) return files.refresh();
    editor.adopt(stored);
    noteText();
  }

  function settle() {
    editor.refresh();
    params.offer(text);
    if (isChoosing) files.chooser.focus();
    isChoosing = false;
    onChange(addressNow());
    if (draftOf(name) !== undefined || Object.keys(address.settings).length > 0) results.check();
  }

  addEventListener("storage", followOtherTab, { signal });
  params.element.addEventListener("input", noteChange);
  files.chooser.addEventListener("change", () => (isChoosing = true));
  const keys = el("p", { id: "editor-keys", class: "keys" }, KEYS);
  const element = el("div", { class: "column" }, files.element, editor.element, results.problem, storageWarning, params.element, keys);
  return { element, results, addressNow, settle, save: files.save };
}
