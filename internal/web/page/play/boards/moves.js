// A button for each move.

import { assign, button, dim, el } from "../../lib/dom.js";
import { figure } from "../../lib/words.js";
import { advise } from "../outlook.js";

/**
 * @import { Choice } from "../../lib/shapes.js"
 * @import { Game } from "../game.js"
 */

// Past this many buttons, only the legal moves have one.
const MOST_KEPT = 60;
const COST_LETTERS = 6;
const HINT_RING = 6;

/**
 * @param {Game} game
 * @param {(move: Choice) => string} labelOf
 * @param {boolean} isSteady whether a button keeps its place, greyed, while its move is illegal
 */
export function moveButtons(game, labelOf, isSteady) {
  const element = el("div", { class: isSteady ? "moves steady" : "row moves", role: "group", "aria-label": "Moves", tabindex: -1 });
  /** @type {Map<string, HTMLButtonElement>} */
  const buttons = new Map();

  /**
   * The moves by a key that means the same in any position, since a click may wait in the queue.
   * @param {Choice[]} moves
   */
  function keyed(moves) {
    /** @type {Map<string, number>} */
    const uses = new Map();
    return new Map(
      moves.map((move) => {
        const label = labelOf(move);
        uses.set(label, (uses.get(label) ?? 0) + 1);
        return [`${uses.get(label)} ${label}`, move];
      }),
    );
  }

  /**
   * @param {string} key
   * @param {string} label
   */
  function add(key, label) {
    const press = () => game.attempt(({ moves }) => keyed(moves).get(key) ?? game.whyNot(label));
    buttons.set(key, element.appendChild(button(label, press)));
  }

  const { names = [] } = game.trail[0].position;
  if (isSteady && names.length <= MOST_KEPT) for (const name of names) add(`1 ${name}`, name);
  element.classList.toggle("growing", buttons.size === 0);

  function show() {
    const { moves, weighted } = game.now.position;
    const focused = [...element.children].findIndex((child) => child === document.activeElement);
    const offered = keyed(moves);
    for (const [key, move] of offered) if (!buttons.has(key)) add(key, labelOf(move));
    const keepsAll = isSteady && buttons.size <= MOST_KEPT;
    let widest = 0;
    for (const [key, control] of buttons) {
      const move = offered.get(key);
      if (!move && !keepsAll) {
        control.remove();
        buttons.delete(key);
        continue;
      }
      const label = key.slice(key.indexOf(" ") + 1);
      const text = label + (move && weighted ? ` · ${figure(move.cost)}` : "");
      // Text that stays is not touched, or a click that has begun on it would be lost.
      if (control.textContent !== text) control.textContent = text;
      assign(control, { class: move?.avoided && "avoided", title: move?.avoided && "A dead end" });
      advise(dim(control, !move), game, move);
      widest = Math.max(widest, label.length + (weighted ? COST_LETTERS : 0));
    }
    element.style.setProperty("--letters", String(widest));
    const hinted = element.querySelector(".hinted");
    if (hinted) element.scrollBy(0, overhang(hinted.getBoundingClientRect(), element.getBoundingClientRect()));
    if (focused >= 0 && !element.contains(document.activeElement)) {
      ([...buttons.values()][Math.min(focused, buttons.size - 1)] ?? element).focus();
    }
  }

  return { element, show };
}

/**
 * How far a list must scroll to show one of its buttons. Unlike scrollIntoView, this leaves the page where it is.
 * @param {DOMRect} part
 * @param {DOMRect} list
 */
const overhang = (part, list) => Math.min(0, part.top - HINT_RING - list.top) || Math.max(0, part.bottom + HINT_RING - list.bottom);
