// A search of a large space, by its counts alone.

import { annotate, stepByArrows } from "../diagram/notes.js";
import { zoomable } from "../diagram/zoom.js";
import { assign, svg } from "../lib/dom.js";
import { count } from "../lib/words.js";

/** @import { Step } from "../lib/shapes.js" */

const WIDTH = 300;
const HEIGHT = 260;
const WIDEST_BAR = 28;
const TITLE_HEIGHT = 22;

export const BARS_CAPTION =
  "A bar is the states that a step expands, all to one scale: filled from the start, outlined from the target.";

/** @param {Step[]} steps */
export const sizesOf = (steps) => steps.map(({ expanded }, i) => expanded - (steps[i - 1]?.expanded ?? 0));

/**
 * @param {Step[]} steps
 * @returns {import("./lane.js").Chart}
 */
export function barChart(steps) {
  const sizes = sizesOf(steps);
  const pitch = Math.min(WIDTH / steps.length, WIDEST_BAR);
  const titles = sizes.map((size, i) => `Step ${i + 1}: ${count(size, "state")}`);
  const bars = titles.map((title, i) => svg("rect", { x: (i + 0.1) * pitch, width: pitch * 0.8 }, svg("title", {}, title)));
  const picture = svg(
    "svg",
    { class: "bars", viewBox: `0 0 ${WIDTH} ${HEIGHT + 1}`, role: "group", "aria-label": "States expanded in each step" },
    steps.length > 0 && svg("text", { y: 12 }, `Largest step: ${count(Math.max(...sizes), "state")}`),
    ...bars,
  );
  const zoom = zoomable(picture, { width: 3 * WIDTH, height: 3 * (HEIGHT + 1) });
  annotate(bars, zoom.note, (i) => titles[i]);
  stepByArrows(bars);
  return {
    element: zoom.element,
    show({ step, largestStep }) {
      bars.forEach((bar, i) => {
        const height = Math.max(2, (sizes[i] / largestStep) * (HEIGHT - TITLE_HEIGHT));
        assign(bar, { class: `bar ${i < step ? steps[i].side : "ahead"}`, y: HEIGHT - height, height });
      });
    },
  };
}
