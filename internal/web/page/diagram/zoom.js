// A frame in which a diagram can be zoomed, panned and fitted.

import { button, el } from "../lib/dom.js";

const ZOOM = { step: 1.5, most: 40 };
// A pointer that moves less than this many pixels is clicking.
const DRAG = 5;

/**
 * @param {HTMLElement | SVGElement} diagram
 * @param {{width: number, height: number, least?: number}} size Its own. At first it is shown at no less than `least` times that.
 */
export function zoomable(diagram, { width, height, least = 0 }) {
  const port = el("div", { class: "port pannable", tabindex: 0, role: "group", "aria-label": "Diagram: + and − zoom, 0 fits" }, diagram);
  const note = el("p", { class: "note", "aria-live": "polite" });
  const fitted = `min(100%, ${width}px, var(--tallest) * ${width / height})`;
  const fit = () => (diagram.style.width = fitted);

  /**
   * What is in the middle stays there.
   * @param {number} factor
   */
  function zoom(factor) {
    const x = (port.scrollLeft + port.clientWidth / 2) / port.scrollWidth;
    const y = (port.scrollTop + port.clientHeight / 2) / port.scrollHeight;
    const wanted = Math.min(diagram.getBoundingClientRect().width * factor, Math.max(width, port.clientWidth * ZOOM.most));
    diagram.style.width = `max(${fitted}, ${wanted}px)`;
    port.scrollTo(x * port.scrollWidth - port.clientWidth / 2, y * port.scrollHeight - port.clientHeight / 2);
  }

  const controls = {
    "+": button("+", () => zoom(ZOOM.step), { "aria-label": "Zoom in" }),
    "-": button("−", () => zoom(1 / ZOOM.step), { "aria-label": "Zoom out" }),
    0: button("Fit", fit),
  };
  const shortcuts = new Map([...Object.entries(controls), ["=", controls["+"]]]);
  port.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => ctrlKey || metaKey || shortcuts.get(key)?.click());
  port.addEventListener("wheel", (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoom(ZOOM.step ** Math.max(-1, Math.min(1, -event.deltaY / 50)));
  });
  panByMouse(port);

  diagram.style.width = `max(${fitted}, ${width * least}px)`;
  diagram.style.aspectRatio = `${width} / ${height}`;
  const tools = el("div", { class: "tools" }, note, controls["-"], controls["+"], controls[0]);
  return { element: el("div", { class: "zoomable" }, port, tools), port, note };
}

/**
 * A finger and the arrow keys scroll it as they do anything.
 * @param {HTMLElement} port
 */
function panByMouse(port) {
  let dragged = 0;
  port.addEventListener("pointerdown", () => (dragged = 0));
  port.addEventListener("dragstart", (event) => event.preventDefault());
  port.addEventListener("pointermove", ({ pointerType, buttons, movementX, movementY, pointerId, target }) => {
    if (pointerType !== "mouse" || buttons !== 1 || (target === port && dragged === 0)) return;
    dragged += Math.abs(movementX) + Math.abs(movementY);
    if (dragged < DRAG) return;
    port.setPointerCapture(pointerId);
    port.scrollBy(-movementX, -movementY);
  });
}
