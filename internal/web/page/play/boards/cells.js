// A rule file that is played on its picture, as it has a move for each "row R, column C" of it.

import { assign, button, dim, el, wayOf } from "../../lib/dom.js";
import { lettersOf } from "../../lib/words.js";
import { advise } from "../outlook.js";

/**
 * @import { Game } from "../game.js"
 * @import { Board } from "../view.js"
 */

const MOST_COLUMNS = 12;

/** @param {string} [picture] */
const rowsOf = (picture = "") => picture.split("\n").map((row) => lettersOf(row.replaceAll(" ", "")));

/**
 * @param {Game} game
 * @returns {Board | undefined}
 */
export function cellsBoard(game) {
  const { names = [], picture } = game.trail[0].position;
  const rows = rowsOf(picture);
  const width = rows[0].length;
  /** @type {(name: string, i: number) => boolean} */
  const isAt = (name, i) => name.endsWith(`row ${Math.floor(i / width) + 1}, column ${(i % width) + 1}`);
  const isGrid = width > 0 && width <= MOST_COLUMNS && rows.every((row) => row.length === width);
  if (!isGrid || names.length !== rows.length * width || !names.every(isAt)) return undefined;

  const cells = names.map((name, i) => button("", () => game.attemptNamed(name), { tabindex: i === 0 ? 0 : -1 }));
  const element = el("div", { class: "cells", role: "group", "aria-label": "The position" }, ...cells);
  element.style.setProperty("--columns", String(width));
  let chosen = 0;
  element.addEventListener("focusin", ({ target }) => {
    cells[chosen].tabIndex = -1;
    chosen = cells.findIndex((cell) => cell === target);
    cells[chosen].tabIndex = 0;
  });
  return {
    element,
    keys: "The arrow keys choose a cell, Enter presses it.",
    show() {
      const { position } = game.now;
      const marks = rowsOf(position.picture).flat();
      cells.forEach((cell, i) => {
        const move = position.moves.find(({ name }) => name === names[i]);
        if (cell.textContent !== marks[i]) cell.textContent = marks[i];
        assign(cell, { "data-mark": marks[i], "aria-label": `${names[i]}: ${marks[i]}` });
        advise(dim(cell, !move && !position.goal), game, move);
      });
    },
    onKey(key) {
      const column = chosen % width;
      const steps = { up: -width, down: width, left: column > 0 ? -1 : 0, right: column < width - 1 ? 1 : 0 };
      const step = new Map(Object.entries(steps)).get(wayOf(key) ?? "");
      if (step !== undefined) (cells[chosen + step] ?? cells[chosen]).focus();
      return step !== undefined;
    },
  };
}
