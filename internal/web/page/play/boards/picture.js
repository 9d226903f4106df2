// Any rule file: what its `show` draws, and its moves.

import { el, wayOf } from "../../lib/dom.js";
import { cellsBoard } from "./cells.js";
import { moveButtons } from "./moves.js";

/** @type {import("../view.js").BoardMaker} */
export function pictureBoard(game) {
  const cells = cellsBoard(game);
  if (cells) return cells;
  const picture = el("pre", { class: "picture", role: "group", "aria-label": "The position" });
  const moves = moveButtons(game, ({ name }) => name, true);
  const start = game.trail[0].position;
  const isSteered = (start.names ?? start.moves.map(({ name }) => name)).some((name) => /^(up|down|left|right)$/.test(name));
  let columns = 1;
  return {
    element: el("div", { class: "stack ruled" }, picture, moves.element),
    keys: isSteered ? "The arrow keys move." : "",
    show() {
      const { position } = game.now;
      const text = position.picture ?? position.state;
      picture.textContent = text;
      picture.classList.toggle("bare", position.picture === undefined);
      // The type fits the widest picture so far, so that it does not jump about.
      columns = text.split("\n").reduce((most, line) => Math.max(most, line.length), columns);
      picture.style.setProperty("--columns", String(columns));
      moves.show();
    },
    onKey(key) {
      // Many puzzles on a grid name their moves as the arrow keys are named.
      const way = wayOf(key);
      if (!way || !isSteered) return false;
      game.attemptNamed(way);
      return true;
    },
  };
}
