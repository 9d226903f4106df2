// Arranges a graph in layers by distance from its starts, with few crossings.

/** @import { Sketch } from "../lib/shapes.js" */

const SWEEPS = 12;

/**
 * @param {Sketch} sketch
 * @returns {number[][]} the nodes of each layer, in order
 */
export function layersOf(sketch) {
  const depths = depthsOf(sketch);
  /** @type {number[][]} */
  const layers = Array.from({ length: Math.max(...depths.values()) + 1 }, () => []);
  for (const [node, depth] of depths) layers[depth].push(node);

  /** @type {number[][]} */
  const neighbours = sketch.nodes.map(() => []);
  for (const { from, to } of sketch.edges) {
    neighbours[from].push(to);
    neighbours[to].push(from);
  }

  // Each sweep, down and then up, moves a node to the mean place of its neighbours in the layer before.
  let best = { layers, crossings: Infinity };
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    const crossings = layers.slice(1).reduce((sum, layer, i) => sum + crossingsBetween(layers[i], layer, neighbours), 0);
    if (crossings < best.crossings) best = { layers: structuredClone(layers), crossings };
    const order = sweep % 2 ? layers.toReversed() : layers;
    order.slice(1).forEach((layer, i) => {
      const pull = new Map(layer.map((node, place) => [node, mean(placesIn(order[i], neighbours[node])) ?? place]));
      layer.sort((a, b) => (pull.get(a) ?? 0) - (pull.get(b) ?? 0));
    });
  }
  return best.layers;
}

/** @param {Sketch} sketch */
function depthsOf({ starts = 1, nodes, edges }) {
  const depths = new Map(nodes.slice(0, starts).map((_, node) => [node, 0]));
  /** @param {(from: number) => boolean} leaves */
  const spread = (leaves) => {
    // A Map's iterator also visits what is added on the way.
    for (const [node, depth] of depths) {
      for (const { from, to } of edges) if (from === node && leaves(from) && !depths.has(to)) depths.set(to, depth + 1);
    }
  };
  spread((from) => !nodes[from].avoided);
  // What the start cannot reach goes below everything, beginning with what a dead end hides.
  const reached = new Set(depths.keys());
  const below = Math.max(...depths.values()) + 1;
  const isFed = new Set(edges.flatMap(({ from, to }) => (reached.has(from) ? [] : to)));
  for (const node of [...nodes.keys()].sort((a, b) => Number(isFed.has(a)) - Number(isFed.has(b)))) {
    if (depths.has(node)) continue;
    depths.set(node, below);
    spread((from) => !reached.has(from));
  }
  return depths;
}

/**
 * @param {number[]} upper
 * @param {number[]} lower
 * @param {number[][]} neighbours
 */
function crossingsBetween(upper, lower, neighbours) {
  const ends = upper.flatMap((node) => placesIn(lower, neighbours[node]).sort((a, b) => a - b));
  return ends.reduce((sum, end, i) => sum + ends.slice(0, i).filter((earlier) => earlier > end).length, 0);
}

/**
 * @param {number[]} layer
 * @param {number[]} nodes
 */
const placesIn = (layer, nodes) => layer.flatMap((node, place) => (nodes.includes(node) ? place : []));

/** @param {number[]} numbers */
const mean = (numbers) => (numbers.length > 0 ? numbers.reduce((a, b) => a + b) / numbers.length : undefined);
