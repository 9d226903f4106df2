// Shows the view that the address names, and cancels the work of the one before.

import { adopt, currentAddress, hashOf } from "./lib/address.js";
import { failureOf } from "./lib/api.js";
import { button, byId, el } from "./lib/dom.js";
import { draftOf } from "./lib/drafts.js";
import { requestFor, titleOf } from "./lib/puzzles.js";
import { openPlay } from "./play/view.js";
import { showSetup } from "./setup/bar.js";
import { openWatch } from "./watch/view.js";

/** @import { Address } from "./lib/address.js" */

let visit = new AbortController();

async function route() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const view = byId("view");
  // The control in focus is about to go.
  if ([view, byId("trouble")].some((part) => part.contains(document.activeElement))) view.focus({ preventScroll: true });
  view.replaceChildren();
  byId("trouble").replaceChildren();
  try {
    const address = await currentAddress();
    signal.throwIfAborted();
    showPuzzle(address);
    if (address.view !== "write" && address.isDraft) followDraft(address.puzzle, signal);
    const request = await requestFor(address);
    // The editor is most of the page's code, so it waits until it is wanted.
    const write = address.view === "write" ? await import("./write/view.js") : undefined;
    signal.throwIfAborted();
    if (write) await write.openWrite(view, address, showPuzzle, signal);
    else await (address.view === "play" ? openPlay : openWatch)(view, request, signal);
  } catch (error) {
    if (!signal.aborted) showTrouble(failureOf(error).message);
  }
}

/**
 * Makes a puzzle that of every view.
 * @param {Address} address
 */
function showPuzzle(address) {
  adopt(address);
  for (const view of ["play", "watch", "write"]) {
    const link = byId(`to-${view}`);
    link.setAttribute("href", hashOf({ ...address, view }));
    link.setAttribute("aria-current", view === address.view ? "page" : "false");
    if (view === address.view) document.title = [link.textContent, titleOf(address.puzzle), "fewest"].join(" · ");
  }
  showSetup(address);
}

/**
 * Begins again on coming back from another browser tab that has changed the text.
 * @param {string} name
 * @param {AbortSignal} signal
 */
function followDraft(name, signal) {
  const text = draftOf(name);
  addEventListener("focus", () => draftOf(name) !== text && route(), { signal });
}

/** @param {string} cause */
function showTrouble(cause) {
  byId("view").replaceChildren();
  byId("trouble").replaceChildren(
    el(
      "section",
      { class: "card trouble" },
      el("h1", {}, "This cannot be opened"),
      el("p", { class: "message bad" }, cause),
      el("p", { class: "row" }, button("Try again", route), el("a", { class: "button", href: "#play/lock" }, "Go to the lock")),
    ),
  );
}

addEventListener("hashchange", route);
addEventListener("pagehide", () => visit.abort());
addEventListener("pageshow", (event) => event.persisted && route());
route();
