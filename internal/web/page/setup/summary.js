// The puzzle in words, with a way to clear each of its settings.

import { go, withSetting } from "../lib/address.js";
import { button, el } from "../lib/dom.js";
import { draftOf } from "../lib/drafts.js";
import { nameOf } from "../lib/fields.js";
import { isRuleFile, isSwitch, titleOf } from "../lib/puzzles.js";

/** @import { Address } from "../lib/address.js" */

const LONGEST_SHOWN = 200;

/** @param {Address} address */
export function summaryOf(address) {
  const { puzzle, settings, isDraft } = address;
  const version = draftOf(puzzle) === undefined ? "" : isDraft ? ", your text" : ", as in the gallery";
  const own = [!settings.from?.length && "start", !settings.to?.length && "goal"].filter(Boolean).join(" and ");
  const words = version + (isRuleFile(puzzle) && own ? `, with its own ${own}` : "");
  const items = Object.entries(settings).flatMap(([flag, values]) =>
    values.map((value, i) => setting(flag, value, withSetting(address, flag, values.toSpliced(i, 1)))),
  );
  return [el("li", {}, el("strong", {}, titleOf(puzzle)), words), ...items];
}

/**
 * @param {string} flag
 * @param {string} value
 * @param {Address} without
 */
function setting(flag, value, without) {
  const shown = value.slice(0, LONGEST_SHOWN);
  const clear = button("×", () => go(without), { "aria-label": `Clear ${flag === "set" ? shown : nameOf(flag)}` });
  const name = flag !== "set" && el("span", {}, `${nameOf(flag)} `);
  const isOn = isSwitch(flag) && value === "true";
  return el("li", { class: "setting" }, name, !isOn && el("code", { title: shown }, shown), clear);
}
