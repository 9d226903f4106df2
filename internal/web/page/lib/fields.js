// What the page calls each setting, in its forms and in the server's messages.

/** @type {Record<string, string>} */
export const NAMES = {
  from: "Start",
  to: "Target",
  avoid: "Dead ends",
  set: "Parameters",
  without: "Without",
  wheels: "Wheels",
  symbols: "Symbols",
  ops: "Buttons",
  mod: "Wrap around at",
  max: "Largest number",
  edges: "Moves",
  source: "Graph file",
  undirected: "Moves go both ways",
  weighted: "Weights are costs",
  words: "Words",
  bank: "Bank",
  size: "Size",
  each: "Pack",
  expect: "Expectations",
};

export const LABELS = Object.fromEntries(Object.entries(NAMES).map(([flag, name]) => [flag, `“${name}”`]));

/** @param {string} flag */
export const nameOf = (flag) => (Object.hasOwn(NAMES, flag) ? NAMES[flag] : flag);

/**
 * The parameters that a rule file asks for by name, each with its default if that is a short one.
 * @param {string} source
 */
export function paramsIn(source) {
  const calls = source.matchAll(/^[^#\n]*?\bparam\(\s*["'](\w+)["']\s*,\s*(?:("[^"\n]*"|\[[^\][\n]*\]|\{[^}\n]*\}|[\w.-]+)\s*\))?/gm);
  return new Map(Array.from(calls, ([, name, fallback]) => [name, fallback ?? ""]));
}
