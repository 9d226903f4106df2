// The lock's wheels.

import { assign, button, el, fill } from "../../lib/dom.js";
import { symbolsOf } from "../../lib/puzzles.js";
import { animate } from "../../lib/time.js";
import { advise } from "../outlook.js";

/** @import { Game } from "../game.js" */

/** @type {import("../view.js").BoardMaker} */
export function lockBoard(game, puzzle) {
  const wheels = [...game.now.position.state].map((_, i) => wheel(game, i, symbolsOf(puzzle)));
  const body = el("div", { class: "lock-body" }, ...wheels.map(({ element }) => element));
  const lock = el("div", { class: "lock", role: "group", "aria-label": "The lock" }, el("div", { class: "shackle" }), body);
  lock.style.setProperty("--wheels", String(wheels.length));
  let chosen = 0;
  wheels.forEach(({ element }, i) => element.addEventListener("focusin", () => (chosen = i)));
  return {
    element: lock,
    keys: "← and → choose a wheel, ↑ and ↓ turn it.",
    show: () => wheels.forEach(({ show }) => show()),
    onKey(key) {
      if (key === "ArrowUp") wheels[chosen].turn("up");
      else if (key === "ArrowDown") wheels[chosen].turn("down");
      else if (key === "ArrowLeft") chosen = Math.max(chosen - 1, 0);
      else if (key === "ArrowRight") chosen = Math.min(chosen + 1, wheels.length - 1);
      else return false;
      wheels[chosen].face.focus();
      return true;
    },
  };
}

/**
 * @param {Game} game
 * @param {number} index
 * @param {string[]} symbols
 */
function wheel(game, index, symbols) {
  const label = `wheel ${index + 1}`;
  /** @param {string} way */
  const turn = (way) =>
    game.attempt(({ moves }) => moves.find(({ name }) => name === `${label} ${way}`) ?? "This wheel cannot turn.");
  const [up, down] = ["up", "down"].map((way) =>
    button("", () => turn(way), { class: `turn ${way}`, tabindex: -1, "aria-label": `${label} ${way}` }),
  );
  const drum = el("div", { class: "drum", "aria-hidden": true });
  const face = el("div", { class: "face", role: "spinbutton", tabindex: 0, "aria-label": label }, drum);
  let shown = -1;
  /** @type {Game["jammed"]} */
  let lastJam;

  function show() {
    const symbol = [...game.now.position.state][index];
    const at = symbols.indexOf(symbol);
    if (at !== shown) {
      const around = [2, 1, 0, -1, -2].map((offset) => symbols.at((at + offset) % symbols.length));
      fill(drum, ...around.map((each) => el("span", {}, each)));
      assign(face, { "aria-valuenow": at, "aria-valuetext": symbol });
      if (shown >= 0) animate(drum, [`translateY(${around[3] === symbols[shown] ? -20 : 20}%)`, "none"], 180);
      shown = at;
    }
    for (const control of [up, down]) {
      const name = control.getAttribute("aria-label");
      advise(control, game, game.now.position.moves.find((move) => move.name === name));
      if (game.jammed !== lastJam && game.jammed?.name === name) {
        animate(drum, ["none", `translateY(${control === up ? 8 : -8}%)`, "none", "translateY(2%)", "none"], 320);
      }
    }
    lastJam = game.jammed;
    face.classList.toggle("jammed", Boolean(lastJam?.name.startsWith(`${label} `)));
  }

  return { element: el("div", { class: "wheel" }, up, face, down), face, turn, show };
}
