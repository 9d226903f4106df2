// One game: the moves made, and what the server says of them.

import { ask, failureOf, look } from "../lib/api.js";
import { keepTurns, keptTurns } from "../lib/kept.js";
import { Latest, pause } from "../lib/time.js";
import { bestMove, outlookAfter } from "./outlook.js";

/**
 * @import { Choice, Grades, Position, Puzzle, Solution } from "../lib/shapes.js"
 *
 * @typedef {object} Turn
 * @property {Position} position
 * @property {Choice} [move] the move that led here
 * @property {Solution} [outlook] the best way on from here, once it is known
 * @property {Grades} [grades] what each move does to the par, once that is known
 *
 * @typedef {(position: Position) => Choice | string | Promise<string>} Pick Finds the move meant, or says why there is none.
 */

export class Game {
  /** Why the last input did nothing. */
  refusal = "";
  /** Why the server did not answer. */
  failure = "";
  /** @type {Choice | undefined} The move into a dead end that was just tried. */
  jammed;
  wantsHint = false;
  isDemonstrating = false;
  /** Whether the last move was made by the demonstration. */
  wasShown = false;
  /** The time between the demonstration's moves. */
  stepMs = 0;
  wantsGrades = false;
  onChange = () => {};

  #puzzle;
  #signal;
  #queue = Promise.resolve();
  #inputs = new AbortController();
  #assessment;
  #demonstration;
  #grading;
  #isFindingPar = false;
  /** @type {Turn[] | undefined} The game before a restart, which can be undone until the player moves. */
  #abandoned;

  /**
   * @param {Puzzle} puzzle
   * @param {Position} start
   * @param {AbortSignal} signal
   */
  constructor(puzzle, start, signal) {
    /** @type {Turn[]} */
    this.trail = [{ position: start }, ...keptTurns(puzzle)];
    this.#puzzle = puzzle;
    this.#signal = signal;
    this.#assessment = new Latest(signal);
    this.#demonstration = new Latest(signal);
    this.#grading = new Latest(signal);
    this.#assess();
  }

  get now() {
    return this.trail[this.trail.length - 1];
  }

  get par() {
    return this.trail[0].outlook;
  }

  /** The cost so far, rounded so that 0.1 + 0.2 ties with 0.3, as it does on the server. */
  get spent() {
    const sum = this.trail.reduce((total, { move }) => total + (move?.cost ?? 0), 0);
    return Number.isInteger(sum) ? sum : Number(sum.toPrecision(14));
  }

  get hint() {
    return this.wantsHint ? bestMove(this.now) : undefined;
  }

  get canUndo() {
    return this.trail.length > 1 || this.#abandoned !== undefined;
  }

  /** @param {Choice} [move] */
  gradeOf(move) {
    const graded = this.wantsGrades ? this.now.grades?.moves : undefined;
    return graded?.find(({ name, to }) => name === move?.name && to === move.to)?.grade;
  }

  /** @param {boolean} isWanted */
  showGrades(isWanted) {
    this.wantsGrades = isWanted;
    this.#grade();
    this.onChange();
  }

  /**
   * Makes the move with a name, or finds out what the rules have against it.
   * @param {string} name
   */
  attemptNamed(name) {
    this.attempt(({ moves }) => moves.find((move) => move.name === name) ?? this.whyNot(name));
  }

  /** @param {string} name */
  async whyNot(name) {
    const { reason } = await ask("why", { ...this.#puzzle, at: this.now.position.state, move: name }, this.#signal);
    return `“${name}” is not a move from here${reason ? `: ${reason}` : ""}.`;
  }

  /** @param {Pick} pick */
  attempt(pick) {
    this.#input(async () => {
      const { position } = this.now;
      if (position.goal) return;
      const move = await pick(position);
      if (typeof move === "string") this.refusal = move;
      else if (move.avoided) this.jammed = move;
      else {
        await this.#advance(move, this.#signal);
        this.#abandoned = undefined;
      }
    });
  }

  undo() {
    this.#input(() => {
      if (this.trail.length > 1) this.trail.pop();
      else if (this.#abandoned) [this.trail, this.#abandoned] = [this.#abandoned, undefined];
      this.#arrive();
    });
  }

  restart() {
    this.#input(() => {
      if (this.trail.length > 1) this.#abandoned ??= this.trail;
      this.trail = [this.trail[0]];
      this.#arrive();
    });
  }

  askForHint() {
    this.#input(() => {
      this.wantsHint = true;
      if (!this.now.outlook) this.#assess();
    });
  }

  /** Plays an optimal solution from the start, or stops playing it. Any other input stops it too. */
  toggleSolution() {
    if (this.isDemonstrating) return this.#input(() => {});
    if (this.par?.status !== "solved") return;
    this.restart();
    const signal = this.#demonstration.begin();
    this.isDemonstrating = true;
    this.#enqueue(async () => {
      for (let move = bestMove(this.now); move; move = bestMove(this.now)) {
        await pause(this.stepMs, signal);
        await this.#advance(move, signal);
        this.wasShown = true;
        this.onChange();
      }
      this.isDemonstrating = false;
    }, signal);
  }

  /** @param {() => void | Promise<void>} act */
  #input(act) {
    this.#demonstration.cancel();
    this.isDemonstrating = false;
    this.#enqueue(() => {
      this.refusal = this.failure = "";
      this.jammed = undefined;
      return act();
    }, this.#signal);
  }

  /**
   * Input waits for the input before it, so none is lost or reordered however slow the server is.
   * @param {() => void | Promise<void>} act
   * @param {AbortSignal} signal
   */
  #enqueue(act, signal) {
    const dropped = this.#inputs.signal;
    this.#queue = this.#queue.then(async () => {
      if (dropped.aborted || signal.aborted) return;
      try {
        await act();
      } catch (error) {
        if (signal.aborted) return;
        this.failure = failureOf(error).message;
        this.isDemonstrating = false;
        // What is still waiting was meant for a position that was never reached.
        this.#inputs.abort();
        this.#inputs = new AbortController();
      }
      this.onChange();
    });
  }

  /**
   * @param {Choice} move
   * @param {AbortSignal} signal
   */
  async #advance(move, signal) {
    const position = await look({ ...this.#puzzle, at: move.to }, signal);
    this.trail.push({ position, move, outlook: outlookAfter(this.now, move) });
    this.#arrive();
  }

  #arrive() {
    this.wantsHint = this.wasShown = false;
    keepTurns(this.#puzzle, this.trail.slice(1));
    this.#assess();
    this.#grade();
  }

  async #grade() {
    const signal = this.#grading.begin();
    const { now } = this;
    if (!this.wantsGrades || now.grades || now.position.goal) return;
    try {
      now.grades = await ask("grades", { ...this.#puzzle, at: now.position.state }, signal);
    } catch (error) {
      if (signal.aborted) return;
      this.failure = failureOf(error).message;
    }
    this.onChange();
  }

  /** Asks for what is not yet known, without holding up play. Par is wanted whatever the player does. */
  #assess() {
    if (!this.par && !this.#isFindingPar) {
      this.#isFindingPar = true;
      this.#solve(this.trail[0], this.#signal).then(() => (this.#isFindingPar = false));
    }
    const signal = this.#assessment.begin();
    const { now } = this;
    if (now.move && !now.outlook && !now.position.goal) this.#solve(now, signal);
  }

  /**
   * @param {Turn} turn
   * @param {AbortSignal} signal
   */
  async #solve(turn, signal) {
    try {
      turn.outlook = await ask("solve", { ...this.#puzzle, at: turn.position.state }, signal);
    } catch (error) {
      if (signal.aborted) return;
      this.failure = failureOf(error).message;
    }
    this.onChange();
  }
}
