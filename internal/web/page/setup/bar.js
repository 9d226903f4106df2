// The bar above every view, which chooses the puzzle and says what it is. It is built once, so that it keeps the focus.

import { go, hashOf } from "../lib/address.js";
import { assign, button, byId, el, fill } from "../lib/dom.js";
import { draftNames } from "../lib/drafts.js";
import { galleryFiles, isRuleFile, KINDS, presetOf } from "../lib/puzzles.js";
import { caseForm, settingsForm } from "./forms.js";
import { summaryOf } from "./summary.js";

/** @import { Address } from "../lib/address.js" */

const links = new Map([...KINDS].map(([name, { title }]) => [name, el("a", { class: "chip" }, title)]));
const ruleFiles = el("select", { id: "rule-files", class: "chip", "aria-label": "Rule file" });
const panel = el("section", { id: "settings", class: "card settings", "aria-label": "Settings", hidden: true });
const toggle = button("Settings", () => showPanel(panel.hidden), {
  id: "edit-settings",
  "aria-controls": "settings",
  "aria-expanded": "false",
});
const chooser = el("div", { class: "setup" }, el("nav", { class: "row", "aria-label": "Puzzles" }, ...links.values()), ruleFiles);
const summary = el("ul", { id: "summary", class: "row", "aria-label": "The puzzle" });
const bar = el("div", { class: "summary" }, summary, toggle);

ruleFiles.addEventListener("change", () => {
  location.hash = ruleFiles.value;
  byId("view").focus({ preventScroll: true }); // the next key is meant for the game
});
// A closed menu would open each file that the arrows pass.
ruleFiles.addEventListener("keydown", (event) => {
  if (!event.key.startsWith("Arrow") || !("showPicker" in ruleFiles)) return;
  event.preventDefault();
  ruleFiles.showPicker();
});
panel.addEventListener("keydown", (event) => event.key === "Escape" && closePanel());

/** @param {Address} address */
export function showSetup(address) {
  if (!bar.isConnected) byId("setup").append(chooser, bar, panel);
  for (const [name, link] of links) {
    assign(link, { href: hashOf({ ...presetOf(name), view: address.view }), "aria-current": name === address.puzzle });
  }
  /** @param {Address} next */
  const apply = (next) => {
    closePanel();
    go(next);
  };
  if ([panel, summary].some((part) => part.contains(document.activeElement))) toggle.focus();
  fill(summary, ...summaryOf(address));
  fill(panel, settingsForm(address, apply), caseForm(address, apply));
  listRuleFiles(address);
}

/** @param {boolean} isOpen */
function showPanel(isOpen) {
  panel.hidden = !isOpen;
  toggle.setAttribute("aria-expanded", String(isOpen));
}

function closePanel() {
  showPanel(false);
  toggle.focus();
}

/** @param {Address} address */
async function listRuleFiles(address) {
  // If the server has gone, the view says so.
  const gallery = await galleryFiles().catch(() => new Map());
  const drafts = draftNames();
  const isPlayingDraft = Boolean(address.isDraft) && drafts.includes(address.puzzle);
  /**
   * @param {string} label
   * @param {string[]} names
   * @param {boolean} isDraft
   */
  const group = (label, names, isDraft) => {
    const options = names.map((puzzle) => {
      const value = hashOf({ view: address.view, puzzle, isDraft, settings: {} });
      return el("option", { value, selected: puzzle === address.puzzle && isDraft === isPlayingDraft }, puzzle);
    });
    return names.length > 0 && el("optgroup", { label }, ...options);
  };
  const prompt = el("option", { disabled: true, selected: !isRuleFile(address.puzzle) }, "Rule files");
  fill(ruleFiles, prompt, group("In your editor", drafts, true), group("Gallery", [...gallery.keys()], false));
  assign(ruleFiles, { "aria-current": isRuleFile(address.puzzle) });
}
