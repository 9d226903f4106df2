// The JSON that the server takes and gives, as docs/api.md describes it.

/**
 * @typedef {Record<string, string[]>} Settings
 * @typedef {{puzzle?: string, settings?: Settings, source?: string, at?: string, strategy?: string, count?: boolean,
 *   move?: string, each?: string, pack?: string, expect?: string[], seed?: number, limit?: number}} Request
 * @typedef {Request & {puzzle: string, settings: Settings}} Puzzle
 *
 * @typedef {{status: "solved" | "complete" | "impossible" | "gave_up", reason?: string, assumes?: string[], notices?: string[]}} Answer
 * @typedef {{states?: string[], moves?: string[], pictures?: string[]}} Path
 * @typedef {{engine: string, expanded: number, seconds: number}} Stats
 * @typedef {{length?: number, cost?: number, at_least?: number, count?: string, blocked_by?: string[], stats?: Stats}} Par
 * @typedef {Answer & Path & Par} Solution
 *
 * @typedef {{name: string, to: string, cost: number, avoided?: boolean}} Choice
 * @typedef {Answer & {state: string, picture?: string, goal: boolean, weighted: boolean,
 *   moves: Choice[], targets: string[], avoid: string[], names?: string[]}} Position
 * @typedef {Answer & {moves?: (Choice & {grade: "best" | "worse" | "lost"})[]}} Grades
 * @typedef {{event: "bound" | "derived", bound?: number, expanded?: number, finding?: string}} News
 *
 * @typedef {{from: number, to: number, name: string, cost: number}} Edge
 * @typedef {Answer & {starts?: number, nodes: {state: string, goal?: boolean, avoided?: boolean}[], edges: Edge[]}} Sketch
 *
 * @typedef {{side: "start" | "goal", expanded: number, states?: string[], found?: string[]}} Step
 * @typedef {Answer & {steps?: Step[], listed?: boolean, classes?: boolean, solution?: Solution}} Replay
 *
 * @typedef {{length: number, cost?: number, count: number, states: string[], picture?: string}} Hardest
 * @typedef {Answer & Par & {solution?: Path, states?: number, states_at_least?: number, unwinnable?: number,
 *   stuck?: number, first_trap?: Path, hardest?: Hardest, unused_moves?: string[], unreached_moves?: string[],
 *   constant_fields?: string[], needless_fields?: string[], nearest_miss?: Path & {differences: number}}} Audit
 *
 * @typedef {{label: string, flag: string, value: string, audit: Audit & {each: number}}} Level
 * @typedef {Answer & {levels?: Level[]}} Pack
 * @typedef {Answer & {tried?: number, levels?: (Par & {state: string, picture?: string})[]}} Crop
 *
 * @typedef {Answer & {svg?: string, caption?: string}} Drawing
 * @typedef {{puzzle: string, settings: Record<string, string>, source: string}} Case
 * @typedef {{name: string, summary: string, source: string}} Example
 *
 * @typedef {{solve: Solution, position: Position, graph: Sketch, watch: Replay, audit: Audit, draw: Drawing, case: Case,
 *   why: Answer, grades: Grades, pack: Pack, generate: Crop}} Routes
 */

export {};
