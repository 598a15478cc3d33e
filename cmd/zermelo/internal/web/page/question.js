// Every request to the server. An answer counts only while it is for the fields that are wanted.

import { refresh } from "./state.js";

/** @typedef {import("./address.js").Fields} Fields */

/**
 * @typedef {object} Problem
 * @property {string} field The one at fault, or "".
 * @property {string} message
 * @property {number} [line] Of the rules.
 * @property {string} [command] That asks the same.
 */

/** Milliseconds for which an old answer stays on show, or each quick one would flicker. */
const GRACE = 150;

/** @type {Problem} */
const NO_SERVER = { field: "", message: "The server does not answer. Is “zermelo serve” still running?" };

/**
 * A call is under way, has failed, or is at rest.
 * @template T
 */
export class Call {
  /** @param {(response: Response, body: URLSearchParams | Blob) => Promise<T>} read */
  constructor(read) {
    this.read = read;
    /** @type {AbortController | undefined} */
    this.controller = undefined;
    /** @type {Problem | undefined} */
    this.problem = undefined;
    this.sentAt = 0;
    this.retry = () => {};
  }

  get isWaiting() {
    return this.controller !== undefined;
  }

  /**
   * Takes the place of whatever was sent before.
   * @param {string} path
   * @param {URLSearchParams | Blob} body
   * @param {(answer: T) => void} use
   */
  async send(path, body, use) {
    this.drop();
    const controller = new AbortController();
    Object.assign(this, { controller, sentAt: Date.now(), retry: () => this.send(path, body, use) });
    queueMicrotask(refresh);
    let answer, problem;
    try {
      const response = await fetch(`api/${path}`, { method: "POST", body, signal: controller.signal });
      if (response.ok) answer = await this.read(response, body);
      else problem = await response.json();
    } catch {
      problem = NO_SERVER;
    }
    if (controller.signal.aborted) return;
    Object.assign(this, { controller: undefined, problem });
    if (answer !== undefined) use(answer);
    refresh();
  }

  /** The server then stops its work, and has room for other requests. */
  drop() {
    this.controller?.abort();
    Object.assign(this, { controller: undefined, problem: undefined });
  }

  stop() {
    this.drop();
    this.problem = { field: "", message: "Stopped, with no answer." };
  }
}

/**
 * A question is asked whenever its fields change.
 * @template T
 */
export class Question {
  /**
   * @param {string} path
   * @param {(response: Response, body: URLSearchParams | Blob) => Promise<T>} read
   * @param {(answer: T) => void} [onAnswer]
   */
  constructor(path, read, onAnswer = () => {}) {
    this.path = path;
    this.call = new Call(read);
    this.onAnswer = onAnswer;
    this.wanted = { key: "", subject: "" };
    /** @type {{key: string, subject: string, answer: T} | undefined} */
    this.last = undefined;
    this.inGrace = false;
    this.graceTimer = 0;
  }

  /**
   * @param {Fields} subject What it is about: a board, or a game's rules and start.
   * @param {Fields} [details] What changes as the user paints or plays.
   */
  want(subject, details = {}) {
    const wanted = keysOf(subject, details);
    if (wanted.key === this.wanted.key) return;
    if (this.answer !== undefined) this.beginGrace();
    this.wanted = wanted;
    this.call.drop();
    if (this.answer !== undefined) return;
    void this.call.send(this.path, new URLSearchParams(wanted.key), (answer) => {
      this.last = { ...wanted, answer };
      this.onAnswer(answer);
    });
  }

  /** No answer is wanted, for now. */
  rest() {
    this.wanted = { key: "", subject: "" };
    this.call.drop();
  }

  /**
   * Takes an answer that came another way.
   * @param {Fields} subject
   * @param {Fields} details
   * @param {T} answer
   */
  accept(subject, details, answer) {
    this.last = { ...keysOf(subject, details), answer };
  }

  beginGrace() {
    clearTimeout(this.graceTimer);
    this.inGrace = true;
    this.graceTimer = setTimeout(() => {
      this.inGrace = false;
      refresh();
    }, GRACE);
  }

  /** The answer to what is wanted. The user may act on no other. */
  get answer() {
    return this.last?.key === this.wanted.key ? this.last.answer : undefined;
  }

  /** What to show as the answer. */
  get shown() {
    return this.answer ?? (this.inGrace && this.call.isWaiting ? this.last?.answer : undefined);
  }

  /** The last answer on this subject, which may be shown as out of date. */
  get kept() {
    return this.last?.subject === this.wanted.subject ? this.last.answer : this.shown;
  }
}

/**
 * @param {Fields} subject
 * @param {Fields} details
 */
function keysOf(subject, details) {
  const text = String(new URLSearchParams(subject));
  return { subject: text, key: `${text}&${new URLSearchParams(details)}` };
}

/**
 * @param {Fields} fields
 * @param {string} names With spaces between them.
 */
export const pick = (fields, names) => Object.fromEntries(names.split(" ").map((name) => [name, fields[name]]));

/** @param {Response} response */
export const json = (response) => response.json();

/**
 * Reads JSON with each whole number as a string, since piles and turns may be above 2^53.
 * @param {Response} response
 */
export async function exactJson(response) {
  const stringOrNumber = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d+/g;
  return JSON.parse((await response.text()).replace(stringOrNumber, (token) => (token.startsWith('"') ? token : `"${token}"`)));
}
