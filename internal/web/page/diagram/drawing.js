// Shows a drawing that the server has made.

import { assign } from "../lib/dom.js";
import { annotate, stepByArrows } from "./notes.js";
import { zoomable } from "./zoom.js";

const LEGIBLE = 0.7;
// The server escapes users' text. Even so, nothing that could run, link or load gets into the page.
const SHAPES = "g, defs, marker, pattern, path, rect, circle, text, title";

/** @type {{createHTML: (text: string) => string} | undefined} The content security policy lets nothing be parsed without it. */
const parsing = Reflect.get(window, "trustedTypes")?.createPolicy("drawing", { createHTML: String });

/**
 * @param {string} source the text of an SVG file
 * @param {string} label
 */
export function showDrawing(source, label) {
  const file = new DOMParser().parseFromString(parsing?.createHTML(source) ?? source, "image/svg+xml");
  for (const other of file.querySelectorAll(`svg > title, svg :not(${SHAPES})`)) other.remove();
  const picture = /** @type {SVGSVGElement} */ (file.querySelector("svg"));
  const { width, height } = picture.viewBox.baseVal;
  assign(picture, { class: "drawing", width: false, height: false, role: "group", "aria-label": label });
  const zoom = zoomable(document.adoptNode(picture), { width, height, least: LEGIBLE });
  // Each state has a title, and so has each move, with its cost.
  const parts = /** @type {const} */ (["g", "path"]).flatMap((tag) =>
    [...picture.querySelectorAll(tag)].filter((part) => part.firstElementChild?.matches("title")),
  );
  annotate(parts, zoom.note, (i) => parts[i].firstElementChild?.textContent ?? "");
  stepByArrows(parts);
  return zoom.element;
}
