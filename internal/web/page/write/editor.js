// CodeMirror, set up for rule files.

import { assign, el } from "../lib/dom.js";
import CodeMirror from "../third_party/codemirror/codemirror.js";

/** The names that a rule file has besides Starlark's. */
const OWN_NAMES =
  "state start goal move choose require pay forbid show param reversible estimate canonical one_of set_of list_of text_of permutation".split(" ");
const INDENT = 4;

/**
 * @param {string} text
 * @param {() => void} onEdit
 */
export function createEditor(text, onEdit) {
  const element = el("div", { class: "editor" });
  const editor = CodeMirror(element, {
    value: text,
    mode: /** @type {CodeMirror.ModeSpec<{}>} */ ({ name: "python", extra_builtins: OWN_NAMES }),
    theme: "fewest",
    lineNumbers: true,
    indentUnit: INDENT,
    matchBrackets: true,
    autoCloseBrackets: true,
    screenReaderLabel: "Rule file",
    extraKeys: {
      Tab: (cm) => (cm.somethingSelected() ? cm.execCommand("indentMore") : cm.replaceSelection(" ".repeat(INDENT))),
      "Shift-Tab": "indentLess",
      "Ctrl-Space": (cm) => cm.showHint({ hint: completions }),
    },
  });
  const input = assign(editor.getInputField(), { id: "source", "aria-describedby": "problem editor-keys" });
  /** @type {{line: CodeMirror.LineHandle, widget: CodeMirror.LineWidget} | undefined} */
  let fault;
  // Tab leaves the editor straight after Escape, and when it is only passing through.
  let letsTabOut = true;

  editor.on("keydown", (_, event) => {
    if (event.key === "Tab" && letsTabOut) Object.assign(event, { codemirrorIgnore: true });
    else if (event.key !== "Shift") letsTabOut = event.key === "Escape";
  });
  editor.on("blur", () => (letsTabOut = true));
  editor.on("mousedown", () => (letsTabOut = false));
  editor.on("changes", (_, changes) => changes.some(({ origin }) => origin !== "setValue") && onEdit());
  editor.on("inputRead", (_, change) => /^\w$/.test(change.text.join()) && suggest(editor));

  return {
    element,
    text: () => editor.getValue(),
    /** Lays the text out, once the element is in the page. */
    refresh: () => editor.refresh(),
    /** @param {string} next replaces the text, as an edit that can be undone */
    replace(next) {
      editor.replaceRange(next, { line: 0, ch: 0 }, { line: editor.lineCount(), ch: 0 });
      editor.focus();
    },
    /** @param {string} next is what another tab has made of this file */
    adopt: (next) => editor.setValue(next),
    /**
     * @param {number} [line]
     * @param {string} [cause]
     */
    markLine(line, cause) {
      fault?.widget.clear();
      if (fault) editor.removeLineClass(fault.line, "background", "fault");
      fault = undefined;
      input.setAttribute("aria-invalid", String(Boolean(line)));
      if (!line) return;
      const handle = editor.addLineClass(Math.min(line, editor.lineCount()) - 1, "background", "fault");
      fault = { line: handle, widget: editor.addLineWidget(handle, el("p", { class: "cause" }, cause?.split("\n")[0])) };
    },
    /** Scrolls to the marked line. */
    reveal() {
      const line = fault && editor.getLineNumber(fault.line);
      if (typeof line === "number") editor.scrollIntoView({ line, ch: 0 }, 60);
    },
    /** @param {number} line */
    goToLine(line) {
      editor.focus();
      editor.setCursor(line - 1, Infinity);
    },
  };
}

/**
 * Our own names and the file's words that begin with what is before the cursor.
 * @param {CodeMirror.Editor} editor
 * @returns {CodeMirror.Hints}
 */
function completions(editor) {
  const to = editor.getCursor();
  const [, dot, begun] = /(\.?)(\w*)$/.exec(editor.getLine(to.line).slice(0, to.ch)) ?? ["", "", ""];
  const words = editor.getValue().replace(/#.*|"[^"\n]*"/g, "").match(/\b[A-Za-z_]\w*/g) ?? [];
  const list = [...new Set(dot ? words : [...OWN_NAMES, ...words])].filter((word) => word.startsWith(begun) && word !== begun);
  return { list, from: { line: to.line, ch: to.ch - begun.length }, to };
}

/**
 * Offers completions unasked. Enter stays the way to end a line.
 * @param {CodeMirror.Editor} editor
 */
function suggest(editor) {
  const { type, string } = editor.getTokenAt(editor.getCursor(), true);
  if (string.length < 2 || /comment|string|number|def|keyword/.test(type ?? "")) return;
  editor.showHint({
    hint: completions,
    completeSingle: false,
    customKeys: {
      Up: (_, list) => list.moveFocus(-1, false),
      Down: (_, list) => list.moveFocus(1, false),
      Tab: (_, list) => list.pick(),
      Esc: (_, list) => list.close(),
    },
  });
}
