// Sliding tiles.

import { look } from "../../lib/api.js";
import { button, dim, el, wayOf } from "../../lib/dom.js";
import { advise } from "../outlook.js";

/** @import { Choice, Position, Puzzle } from "../../lib/shapes.js" */

const BLANK = "0";

/** @type {import("../view.js").BoardMaker} */
export async function tilesBoard(game, puzzle, signal) {
  const { state } = game.now.position;
  const targets = await targetsOf(game.now.position, puzzle, signal);
  /** @param {string} tile */
  const slide = (tile) =>
    game.attempt(({ moves }) => moves.find((move) => slides(move, tile)) ?? `Tile ${tile} is not beside the gap.`);
  const board = tray(state, (tile) => button(tile, () => slide(tile), { "aria-label": `tile ${tile}` }));
  const goals = targets.slice(0, 3).map((target) => tray(target, (tile) => el("span", {}, tile)).element);
  const figure = el("figure", {}, ...goals, el("figcaption", {}, "Target"));
  return {
    element: el("div", { class: "tiles" }, board.element, goals.length > 0 && figure),
    keys: "The arrow keys slide a tile.",
    show() {
      const { position } = game.now;
      board.arrange(position.state);
      for (const [tile, element] of board.tiles) {
        const slid = position.moves.find((move) => slides(move, tile));
        advise(dim(element, !slid), game, slid);
      }
    },
    onKey(key) {
      const way = wayOf(key);
      if (way) game.attempt(({ moves }) => moves.find(({ name }) => name.endsWith(way)) ?? `No tile can slide ${way}.`);
      return way !== undefined;
    },
  };
}

/**
 * A position leaves out a target of the other parity, so the server is asked to spell that as a start.
 * @param {Position} start
 * @param {Puzzle} puzzle
 * @param {AbortSignal} signal
 */
async function targetsOf({ state, targets }, { puzzle, settings }, signal) {
  if (targets.length > 0) return targets;
  const rows = rowsOf(state);
  const request = { puzzle, settings: { size: [`${rows.length}x${rows[0].length}`] }, at: settings.to?.[0] };
  const target = await look(request, signal).catch(() => undefined);
  return target ? [target.state] : [];
}

/**
 * @param {Choice} move
 * @param {string} tile
 */
const slides = (move, tile) => move.name.startsWith(`tile ${tile} `);

/** @param {string} state */
const rowsOf = (state) => state.split("/").map((row) => row.split(" "));

/**
 * Tiles keep their elements and only change place, which the style sheet animates.
 * @param {string} first
 * @param {(tile: string) => HTMLElement} make
 */
function tray(first, make) {
  const rows = rowsOf(first);
  const names = rows.flat().filter((tile) => tile !== BLANK);
  const tiles = new Map(names.sort((a, b) => Number(a) - Number(b)).map((tile) => [tile, make(tile)]));
  const element = el("div", { class: "tray", role: "group" }, ...tiles.values());
  element.style.setProperty("--rows", String(rows.length));
  element.style.setProperty("--columns", String(rows[0].length));

  /** @param {string} state */
  function arrange(state) {
    element.setAttribute("aria-label", `Board ${state}`);
    rowsOf(state).forEach((row, y) =>
      row.forEach((tile, x) => {
        tiles.get(tile)?.style.setProperty("--x", String(x));
        tiles.get(tile)?.style.setProperty("--y", String(y));
      }),
    );
  }

  arrange(first);
  return { element, tiles, arrange };
}
