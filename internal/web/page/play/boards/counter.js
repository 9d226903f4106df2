// The lockbox's display and buttons.

import { button, dim, el } from "../../lib/dom.js";
import { advise } from "../outlook.js";

/** @type {import("../view.js").BoardMaker} */
export function counterBoard(game, { settings }) {
  const display = el("output", { class: "display", "aria-label": "Display" });
  // The server lists only the buttons that do something, but a lockbox always has them all.
  const names = (settings.ops?.join() ?? "+1,*2").match(/[-−+*xX×/÷]\d+/g) ?? [];
  const keys = [...new Set(names.map(labelOf))].map((label) => {
    const press = () =>
      game.attempt(({ moves }) => moves.find(({ name }) => labelOf(name) === label) ?? `${label} does nothing here.`);
    return button(label, press);
  });
  return {
    element: el("div", { class: "lockbox" }, display, el("div", { class: "row" }, ...keys)),
    keys: "The number keys press the buttons, from 1.",
    show() {
      const { state, moves } = game.now.position;
      display.textContent = state;
      display.classList.toggle("long", state.length > 8);
      for (const key of keys) {
        const move = moves.find(({ name }) => labelOf(name) === key.textContent);
        advise(dim(key, !move), game, move);
      }
    },
    onKey(digit) {
      const key = keys[Number(digit) - 1];
      key?.click();
      return key !== undefined;
    },
  };
}

/** @param {string} operation */
const labelOf = (operation) =>
  operation
    .replace(/0*(?=\d)/, "")
    .replace(/[*xX]/, "×")
    .replace("/", "÷")
    .replace("-", "−");
