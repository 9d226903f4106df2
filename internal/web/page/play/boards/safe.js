// The safe's graph, whose nodes are its buttons.

import { drawNetwork } from "../../diagram/network.js";
import { ask } from "../../lib/api.js";
import { assign, el } from "../../lib/dom.js";
import { advise } from "../outlook.js";
import { pictureBoard } from "./picture.js";

/** @type {import("../view.js").BoardMaker} */
export async function safeBoard(game, puzzle, signal) {
  const sketch = await ask("graph", puzzle, signal);
  if (sketch.status !== "complete") return pictureBoard(game, puzzle, signal);
  const network = drawNetwork(sketch, { isWide: innerWidth > 700, isPlayed: true, hasCosts: game.now.position.weighted });

  for (const [state, node] of network.nodes) {
    const visit = () =>
      game.attempt((position) => {
        const ways = position.moves.filter(({ to }) => to === state).sort((a, b) => a.cost - b.cost);
        return ways[0] ?? `No arrow leads from ${position.state} to ${state}.`;
      });
    assign(node, { role: "button", "aria-label": state });
    node.addEventListener("click", visit);
    node.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      visit();
    });
  }

  return {
    element: el("div", { class: "safe" }, network.element),
    keys: "Tab goes to a node, Enter moves there.",
    show() {
      const { position } = game.now;
      const visited = game.trail.map((turn) => turn.position.state);
      network.trace(visited);
      for (const [state, node] of network.nodes) {
        const [way] = position.moves.filter(({ to }) => to === state).sort((a, b) => a.cost - b.cost);
        const isTarget = game.trail[0].position.targets.includes(state);
        const isHere = state === position.state;
        assign(node, { tabindex: way || isTarget ? 0 : -1, "aria-disabled": !way, "aria-current": isHere });
        node.dataset.mark = isHere ? "start-frontier" : visited.includes(state) ? "start-seen" : "";
        advise(node, game, way);
      }
    },
  };
}
