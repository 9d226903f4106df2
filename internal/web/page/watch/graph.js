// A search of a small space, on its graph.

import { drawNetwork } from "../diagram/network.js";

/**
 * @param {import("../lib/shapes.js").Sketch} sketch
 * @param {import("../lib/shapes.js").Position} start
 * @returns {import("./lane.js").Chart}
 */
export function graphChart(sketch, start) {
  const { element, nodes, trace } = drawNetwork(sketch, { hasCosts: start.weighted });
  return {
    element,
    show({ marks, path }) {
      for (const [state, node] of nodes) node.dataset.mark = marks.get(state) ?? "";
      trace(path);
    },
  };
}
