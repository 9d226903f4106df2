// Draws a small space as nodes and arrows.

import { svg } from "../lib/dom.js";
import { figure, lettersOf } from "../lib/words.js";
import { layersOf } from "./layers.js";
import { mark } from "./marks.js";
import { annotate, stepByArrows } from "./notes.js";
import { zoomable } from "./zoom.js";

/**
 * @import { Sketch } from "../lib/shapes.js"
 * @typedef {{x: number, y: number}} Point
 * @typedef {{width: number, height: number}} Size
 */

const LONGEST_LABEL = 14;
const LETTER_WIDTH = 8.5;
const WIDEST_LABELLED = 620;
const WIDEST_SIDEWAYS = 900;
const MARGIN = 26;
const COST_ROOM = 26;
const MANY_ARROWS = 40;
const FEW_NODES = 40;
// Labels cannot be read at a smaller scale.
const LEGIBLE = 0.65;

/**
 * @param {Sketch} sketch
 * @param {{isWide?: boolean, hasCosts?: boolean, isPlayed?: boolean}} options Where there is the width, layers run from left to right.
 */
export function drawNetwork(sketch, { isWide = false, hasCosts = false, isPlayed = false }) {
  const layers = layersOf(sketch);
  const breadth = Math.max(...layers.map((layer) => layer.length));
  const labels = new Set(sketch.nodes.map(({ state }) => labelOf(state)));
  const longest = Math.max(...[...labels].map((label) => lettersOf(label).length));
  const labelWidth = Math.max(38, longest * LETTER_WIDTH + 14);
  const hasRoom = sketch.nodes.length <= FEW_NODES || breadth * (labelWidth + 24) <= WIDEST_LABELLED;
  // Labels that are mostly cut to the same few letters would say nothing.
  const isLabelled = isPlayed || (hasRoom && labels.size > sketch.nodes.length / 2);
  const box = isLabelled ? { width: labelWidth, height: longest > 3 ? 28 : 38 } : { width: 16, height: 16 };
  const isSideways = isWide && layers.length * (box.width + 64) <= WIDEST_SIDEWAYS;
  const costRoom = hasCosts && isLabelled ? COST_ROOM : 0;
  const across = isSideways ? box.height + 52 : box.width + (isLabelled ? 44 : 10) + costRoom;
  const along = isSideways ? box.width + 64 : Math.max(box.height + 28 + costRoom, (breadth * across) / layers.length / 1.2);

  /** @type {Point[]} */
  const points = [];
  layers.forEach((layer, depth) =>
    layer.forEach((node, place) => {
      const offset = (place + (breadth - layer.length) / 2) * across;
      points[node] = isSideways ? { x: depth * along, y: offset } : { x: offset, y: depth * along };
    }),
  );

  const edges = sketch.edges.filter(({ from, to }) => from !== to);
  const pairs = new Set(edges.map(({ from, to }) => `${from} ${to}`));
  const arrows = edges.map(({ from, to, cost }) => {
    const isBlocked = points.some(
      (point, node) => node !== from && node !== to && liesBetween(point, points[from], points[to], box),
    );
    const bend = isBlocked ? box.height * 1.6 : hasCosts && pairs.has(`${to} ${from}`) ? 18 : 0;
    const element = arrow(points[from], points[to], box, bend, hasCosts && (isLabelled || edges.length <= MANY_ARROWS) ? figure(cost) : "");
    return { element, from: sketch.nodes[from].state, to: sketch.nodes[to].state };
  });
  // Tab follows this order.
  const order = layers.flat();
  const nodes = new Map(
    order.map((i) => [sketch.nodes[i].state, drawNode(sketch.nodes[i], i < (sketch.starts ?? 0), points[i], box, isLabelled)]),
  );

  const [left, top] = [box.width / 2 + MARGIN, box.height / 2 + MARGIN];
  const width = Math.max(...points.map(({ x }) => x)) + 2 * left;
  const height = Math.max(...points.map(({ y }) => y)) + 2 * top;
  const frame = {
    class: edges.length > MANY_ARROWS ? "network dense" : "network",
    viewBox: `${-left} ${-top} ${width} ${height}`,
    role: "group",
    "aria-label": "Every state, as a node of a graph",
  };
  const picture = svg("svg", frame, ...arrows.map(({ element }) => element), ...nodes.values());
  const zoom = zoomable(picture, { width, height, least: isLabelled ? LEGIBLE : 0 });
  const elements = [...nodes.values()];
  annotate(elements, zoom.note, (i) => describe(sketch, order[i], hasCosts));
  if (!isPlayed) stepByArrows(elements);
  // Where it does not fit, the start is in sight.
  requestAnimationFrame(() => {
    const { port } = zoom;
    port.scrollLeft = ((points[0].x + left) / width) * port.scrollWidth - port.clientWidth / 2;
    port.scrollTop = ((points[0].y + top) / height) * port.scrollHeight - port.clientHeight / 2;
  });
  return {
    element: zoom.element,
    nodes,
    /** @param {string[]} path the states whose arrows stand out */
    trace(path) {
      for (const { element, from, to } of arrows) {
        const isTaken = path.some((state, i) => state === from && path[i + 1] === to);
        // The arrow the other way may lie on top of this one.
        if (isTaken) nodes.values().next().value?.before(element);
        element.classList.toggle("taken", isTaken);
      }
    },
  };
}

/**
 * A long name keeps its two ends.
 * @param {string} state
 */
function labelOf(state) {
  const letters = lettersOf(state);
  return letters.length <= LONGEST_LABEL ? state : [...letters.slice(0, 4), "…", ...letters.slice(5 - LONGEST_LABEL)].join("");
}

/**
 * @param {Sketch} sketch
 * @param {number} node
 * @param {boolean} hasCosts
 */
function describe({ nodes, edges }, node, hasCosts) {
  const ways = edges.filter(({ from }) => from === node);
  const ends = ways.map(({ to, cost }) => nodes[to].state + (hasCosts ? ` (${figure(cost)})` : "")).join(", ");
  return nodes[node].state + (nodes[node].avoided ? ", a dead end" : ends && ` → ${ends}`);
}

/**
 * @param {Sketch["nodes"][number]} node
 * @param {boolean} isStart
 * @param {Point} point
 * @param {Size} box
 * @param {boolean} isLabelled
 */
function drawNode({ state, goal, avoided }, isStart, { x, y }, { width, height }, isLabelled) {
  return svg(
    "g",
    { class: "node", transform: `translate(${x} ${y})` },
    svg("title", {}, state),
    svg("rect", { x: -width / 2, y: -height / 2, width, height, rx: isLabelled ? 6 : 1 }),
    isLabelled && svg("text", {}, labelOf(state)),
    isStart && mark("start", -width / 2 - 10, 0, 6),
    goal && !avoided && mark("target", width / 2, -height / 2, 8),
    avoided && (isLabelled ? mark("dead", width / 2, -height / 2, 5) : mark("dead", 0, 0, 5)),
  );
}

/**
 * Whether a straight arrow from a to b would run through the node at a point.
 * @param {Point} point
 * @param {Point} a
 * @param {Point} b
 * @param {Size} box
 */
function liesBetween(point, a, b, box) {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const share = ((point.x - a.x) * dx + (point.y - a.y) * dy) / (dx * dx + dy * dy);
  const isNear = Math.abs(a.x + share * dx - point.x) < box.width / 2 && Math.abs(a.y + share * dy - point.y) < box.height / 2;
  return share > 0 && share < 1 && isNear;
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {Size} box
 * @param {number} bend how far the arrow is pulled to its side
 * @param {string} label
 */
function arrow(from, to, box, bend, label) {
  const side = bend / Math.hypot(to.x - from.x, to.y - from.y);
  const via = { x: (from.x + to.x) / 2 + (to.y - from.y) * side, y: (from.y + to.y) / 2 - (to.x - from.x) * side };
  const [tail, tip] = [rim(from, via, box), rim(to, via, box)];
  const angle = (Math.atan2(to.y - via.y, to.x - via.x) * 180) / Math.PI;
  return svg(
    "g",
    { class: "arrow" },
    svg("path", { class: "shaft", d: `M${tail.x} ${tail.y}Q${via.x} ${via.y} ${tip.x} ${tip.y}` }),
    svg("path", { d: "M0 0l-7 -3v6z", transform: `translate(${tip.x} ${tip.y}) rotate(${angle})` }),
    label !== "" && svg("text", { x: (tail.x + 2 * via.x + tip.x) / 4, y: (tail.y + 2 * via.y + tip.y) / 4 }, label),
  );
}

/**
 * Where a line from a node's centre leaves its box.
 * @param {Point} centre
 * @param {Point} towards
 * @param {Size} box
 */
function rim(centre, towards, { width, height }) {
  const [dx, dy] = [towards.x - centre.x, towards.y - centre.y];
  const share = Math.min((width / 2 + 3) / Math.abs(dx), (height / 2 + 3) / Math.abs(dy));
  return { x: centre.x + dx * share, y: centre.y + dy * share };
}
