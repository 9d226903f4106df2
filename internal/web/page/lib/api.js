// The only way to the server.

import { LABELS } from "./fields.js";
import { pause } from "./time.js";
import { sentence } from "./words.js";

/** @import { Example, News, Position, Request, Routes } from "./shapes.js" */

const TOO_LARGE = 413;
const BUSY = 429;
const RETRIES = 3;
const RETRY_MS = 700;
const GONE = "The server does not answer. Start fewest serve again, then try once more.";

/** What went wrong, in words for the user. */
export class Failure extends Error {
  /**
   * @param {string} message
   * @param {{code?: number, line?: number, notices?: string[]}} details
   */
  constructor(message, { code, line, notices } = {}) {
    super(message);
    this.code = code;
    this.line = line;
    this.notices = notices;
  }
}

/** @param {unknown} error */
export function failureOf(error) {
  if (error instanceof Failure) return error;
  reportError(error); // a bug in the page, which belongs in the console too
  return new Failure(`The page failed: ${error}`);
}

/**
 * Asks the server, and waits its turn if too many searches are running.
 * @template {keyof Routes} R
 * @param {R} route
 * @param {Request} request
 * @param {AbortSignal} signal
 * @param {(news: News) => void} [hear] is told how the search is going
 * @returns {Promise<Routes[R]>}
 */
export async function ask(route, request, signal, hear) {
  const body = JSON.stringify({ ...request, labels: LABELS, live: hear !== undefined });
  for (let retry = 0; ; retry++) {
    try {
      return await call(route, { method: "POST", body, signal }, hear);
    } catch (error) {
      if (!(error instanceof Failure) || error.code !== BUSY || retry === RETRIES) throw error;
      await pause(RETRY_MS, signal);
    }
  }
}

/**
 * Asks for a position, which is of no use if it is cut short by a limit.
 * @param {Request} request
 * @param {AbortSignal} signal
 * @returns {Promise<Position>}
 */
export async function look(request, signal) {
  const position = await ask("position", request, signal);
  if (position.status === "gave_up") throw new Failure(`Stopped at a limit: ${position.reason}`, position);
  return position;
}

/** @type {Example[] | undefined} */
let gallery;

export async function examples() {
  gallery ??= /** @type {Example[]} */ ((await call("examples", {})).examples);
  return gallery;
}

/**
 * @param {string} route
 * @param {RequestInit} init
 * @param {(news: News) => void} [hear]
 */
async function call(route, init, hear) {
  let response, body;
  try {
    response = await fetch(`api/v1/${route}`, init);
    body = await (hear ? lastLine(response, hear) : response.json());
  } catch {
    throw init.signal?.aborted ? init.signal.reason : new Failure(GONE);
  }
  init.signal?.throwIfAborted();
  if (response.ok && body.error === undefined) return body;
  const code = response.status;
  const message = code === TOO_LARGE ? `This is too large: ${body.error}.` : code === BUSY ? sentence(body.error) : body.error;
  throw new Failure(message, { ...body, code });
}

/**
 * Reads a reply that may have events before its answer.
 * @param {Response} response
 * @param {(news: News) => void} hear
 */
async function lastLine({ body }, hear) {
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk; (chunk = (await reader?.read())?.value) !== undefined; ) {
    const lines = chunk.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    for (const line of lines.map((text) => JSON.parse(text))) {
      if (!line.event) return line;
      hear(line);
    }
  }
  throw new Error("the answer was cut short");
}
