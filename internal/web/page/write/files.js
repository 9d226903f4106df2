// Makes, chooses, names, opens and saves rule files.

import { go } from "../lib/address.js";
import { button, el, fill, form, say, VERBATIM } from "../lib/dom.js";
import { draftNames, draftOf, keepDraft } from "../lib/drafts.js";

/** @import { Settings } from "../lib/shapes.js" */

const LARGEST_FILE = 1 << 20;
const NEW_FILE = `# Reach the goal by adding one or doubling.
GOAL = param("goal", 10)

state(n = range(GOAL + 1))
start(n = 0)
goal(n = GOAL)

def change(s, times, plus):
    require(s.n * times + plus <= GOAL, "that is past the goal")
    s.n = s.n * times + plus

move("add one", change, 1, 1)
move("double", change, 2, 0)
`;

/**
 * @param {object} file
 * @param {string} file.name
 * @param {Map<string, string>} file.gallery
 * @param {{text: () => string, replace: (text: string) => void}} file.editor
 * @param {() => Settings} file.settings
 * @param {(problem: string) => void} file.complain
 */
export function fileBar({ name, gallery, editor, settings, complain }) {
  const original = gallery.get(name);
  const chooser = el("select", { id: "file", "aria-label": "File" });
  const picker = el("input", { id: "open-file", type: "file", accept: ".star,.py,.txt", hidden: true });
  const discard = button(original === undefined ? "Delete" : "Revert", discardDraft, { id: "discard" });
  const renamer = button("Rename", askForName, { id: "rename" });
  const newName = el("input", { id: "new-name", "aria-label": "New name", ...VERBATIM });
  const objection = el("p", { role: "alert" });
  const naming = form({ class: "row", hidden: true }, rename, newName, el("button", {}, "Rename"), button("Cancel", stopNaming), objection);
  naming.addEventListener("keydown", ({ key }) => key === "Escape" && stopNaming());

  function refresh() {
    const drafts = draftNames();
    /** @param {string} value */
    const option = (value) =>
      el(
        "option",
        { value, selected: value === name },
        gallery.has(value) && drafts.includes(value) ? `${value} (edited)` : value,
      );
    const own = drafts.filter((draft) => !gallery.has(draft));
    fill(
      chooser,
      own.length > 0 && el("optgroup", { label: "Your files" }, ...own.map(option)),
      el("optgroup", { label: "Gallery" }, ...[...gallery.keys()].map(option)),
    );
    discard.disabled = !drafts.includes(name);
  }

  function discardDraft() {
    if (original !== undefined) {
      if (confirm(`Go back to the gallery's ${name}, and drop your changes?`)) editor.replace(original);
    } else if (confirm(`Delete ${name} from this browser?`)) {
      keepDraft(name, undefined);
      edit([...gallery.keys()][0]);
    }
  }

  async function open() {
    const file = picker.files?.[0];
    if (!file) return;
    if (file.size > LARGEST_FILE) return complain(`${file.name} is over 1 MB; the command takes larger files.`);
    const text = await file.text().catch(() => undefined);
    picker.value = "";
    if (text === undefined) return complain(`${file.name} cannot be read.`);
    create(file.name.replace(/\.\w*$/, ""), text);
  }

  /**
   * Opens a text under a name that no other text has.
   * @param {string} stem
   * @param {string} text
   */
  function create(stem, text) {
    let free = `${stem}.star`;
    for (let n = 2; (draftOf(free) ?? gallery.get(free) ?? text) !== text; n++) free = `${stem}-${n}.star`;
    if (gallery.get(free) !== text) keepDraft(free, text);
    edit(free);
  }

  function askForName() {
    naming.hidden = false;
    newName.value = name.replace(/\.star$/, "");
    newName.focus();
    newName.select();
  }

  function stopNaming() {
    naming.hidden = true;
    renamer.focus();
  }

  function rename() {
    const next = `${newName.value.trim().replace(/\.star$/, "")}.star`;
    if (next === name) return stopNaming();
    if (!/^[^/\\]+\.star$/.test(next)) return say(objection, "A name needs a letter or more, and no slash.", "bad");
    if (draftOf(next) !== undefined || gallery.has(next)) return say(objection, `There is already a ${next}.`, "bad");
    // The old copy goes only once the new one is safe.
    if (keepDraft(next, editor.text())) keepDraft(name, undefined);
    go({ view: "write", puzzle: next, settings: settings() });
  }

  function save() {
    const href = URL.createObjectURL(new Blob([editor.text()], { type: "application/octet-stream" }));
    el("a", { href, download: name }).click();
    URL.revokeObjectURL(href);
  }

  chooser.addEventListener("change", () => edit(chooser.value));
  picker.addEventListener("change", open);
  refresh();
  const buttons = [
    button("New", () => create("untitled", NEW_FILE), { id: "new" }),
    button("Open…", () => picker.click()),
    button("Save", save, { id: "save" }),
    renamer,
    discard,
  ];
  const element = el("div", { class: "column" }, el("div", { class: "row files" }, chooser, ...buttons, picker), naming);
  return { element, chooser, refresh, save };
}

/** @param {string} puzzle */
const edit = (puzzle) => go({ view: "write", puzzle, settings: {} });
