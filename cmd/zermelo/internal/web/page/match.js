// A game against the solver, of piles or of a rule file: its verdict, its rated moves and its history.

import { Choices } from "./choices.js";
import { element, enable, grouped, isRepeat, make, markStale, onClicks, setList, setText, showCommand } from "./dom.js";
import { Call, pick, Question } from "./question.js";
import { amend, change } from "./state.js";

/** @typedef {import("./address.js").Fields} Fields */

/**
 * @typedef {object} Value With numbers as strings.
 * @property {string} winner "first", "second", "draw" or "unknown".
 * @property {string | null} turns
 * @property {string} [score] The lead that the mover gains from here on.
 */

/** @typedef {Value & {code: string, text: string, show?: string, best?: boolean}} Move The code is as the address holds it. */
/** @typedef {Value & {moves: Move[], more: boolean, played: Move[], command: string}} Standing */

/**
 * @template {Standing} T
 * @typedef {object} Kind
 * @property {(response: Response) => Promise<T>} read
 * @property {() => Fields} subject The rules and the start.
 * @property {string} separator Between the moves in the address.
 * @property {string} moves The id of their list.
 * @property {() => string} typed Returns the code of the move that the user typed.
 * @property {(moves: string) => void} [play] Puts moves into the state.
 * @property {(player: string) => string} ending Says that the game is over, with a player to move.
 */

/** @param {Value} value */
const inTurns = ({ turns }) => (turns === null ? "" : ` in ${grouped(turns)} turn${turns === "1" ? "" : "s"}`);

/** @param {number} turn From 0. */
const moverOf = (turn) => (turn % 2 === 0 ? "first" : "second");

/**
 * Returns what a value means to whoever moves in a turn.
 * @param {Value} value
 * @param {number} turn
 */
function resultOf({ winner }, turn) {
  if (winner === "draw") return "draws";
  if (winner === "unknown") return "unknown";
  return winner === moverOf(turn) ? "wins" : "loses";
}

const SIGNS = { wins: "▲", loses: "▼", draws: "◆", unknown: "?" };

/** @param {string} number */
export const signed = (number) => (BigInt(number) > 0n ? "+" : "") + grouped(number);

/**
 * @param {Value} value
 * @param {number} turn
 */
function rating(value, turn) {
  const result = resultOf(value, turn);
  return `${SIGNS[result]} ${result}${inTurns(value)}${value.score === undefined ? "" : ` · ${signed(value.score)}`}`;
}

/** @param {string} text What the rules show. A board on one line, as in X.O/.X./..O, is broken after each slash. */
export function inRows(text) {
  const rows = text.split("/");
  if (rows.length < 3 || rows.some((row) => row.length !== rows[0].length || /\s/.test(row))) return [text];
  return rows.map((row, i) => Object.assign(make("span", row, make("i", i < rows.length - 1 ? "/" : "")), { className: "row" }));
}

/** @template {Standing} T */
export class Match {
  /**
   * @param {import("./form.js").Form} form Its id begins those of the match's elements.
   * @param {Kind<T>} kind
   */
  constructor(form, kind) {
    const tab = form.element.id;
    this.tab = tab;
    this.form = form;
    this.kind = kind;
    this.play = kind.play ?? ((/** @type {string} */ moves) => change(tab, { moves }));
    this.question = new Question(tab, kind.read, (now) => amend({ moves: this.accept(now) }));
    /** A typed move enters the state only once it is known to be legal. */
    this.attempt = new Call(kind.read);
    /** @type {Choices<Move>} */
    this.choices = new Choices(kind.moves, ({ code }) => this.move(code));
    onClicks({
      [`${tab}-best`]: (event) => isRepeat(event) || this.move(this.question.answer?.moves.find(({ best }) => best)?.code),
      [`${tab}-own`]: (event) => isRepeat(event) || this.moveAsTyped(),
      [`${tab}-undo`]: () => this.play(this.codes().slice(0, this.lastOwnTurn()).join(kind.separator)),
      [`${tab}-new`]: () => this.play(""),
    });
    element(`${tab}-typed`).addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
      event.preventDefault();
      if (!event.repeat) this.moveAsTyped();
    });
  }

  /** @param {T} now Returns its moves, with the solver's reply, which it is the answer to as well. */
  accept(now) {
    const moves = now.played.map(({ code }) => code).join(this.kind.separator);
    this.question.accept(this.kind.subject(), { you: this.form.fields.you, moves }, now);
    return moves;
  }

  codes() {
    return this.question.answer?.played.map(({ code }) => code) ?? [];
  }

  /** @param {number} turn From 0. */
  isYours(turn) {
    return (turn % 2 === 1) === (this.form.fields.you === "second");
  }

  lastOwnTurn() {
    return this.codes().findLastIndex((_, turn) => this.isYours(turn));
  }

  /** @param {string | undefined} code */
  move(code) {
    if (code && this.question.answer) this.play([...this.codes(), code].join(this.kind.separator));
  }

  moveAsTyped() {
    if (!this.question.answer?.moves.length || this.attempt.isWaiting) return;
    const moves = [...this.codes(), this.kind.typed()].join(this.kind.separator);
    const fields = { ...this.kind.subject(), you: this.form.fields.you, moves };
    void this.attempt.send(this.tab, new URLSearchParams(fields), (now) => this.play(this.accept(now)));
  }

  ask() {
    this.question.want(this.kind.subject(), pick(this.form.fields, "you moves"));
  }

  /**
   * @param {boolean} hints Whether to tell who wins.
   * @param {string} [unasked] What to say if no answer is wanted.
   */
  show(hints, unasked = "") {
    const { tab, question } = this;
    const now = question.shown, { played } = question.kept ?? { played: [] };
    let status = unasked;
    if (now) status = this.status(now, hints);
    else if (question.call.isWaiting) status = "Working…";
    else if (question.call.problem) status = "There is no answer for this position.";
    setText(element(`${tab}-status`), status);
    this.showMoves(now, hints);

    const tellsAll = hints || now?.moves.length === 0;
    /** @type {(move: Move, turn: number) => string} */
    const line = (move, turn) => `${turn % 2 === 0 ? "First" : "Second"}: ${move.text}${tellsAll ? ` — ${rating(move, turn)}` : ""}`;
    element(`${tab}-history`).hidden = played.length === 0;
    setList(`${tab}-played`, played.map(line).reverse());
    for (const part of ["position", "history"]) markStale(`${tab}-${part}`, !now);
    for (const id of ["best", "own"]) enable(`${tab}-${id}`, now?.moves.length);
    enable(`${tab}-undo`, this.lastOwnTurn() >= 0);
    enable(`${tab}-new`, now ? played.some((_, turn) => this.isYours(turn)) : this.form.fields.moves);
    showCommand(`${tab}-command`, now?.command ?? question.call.problem?.command);
  }

  /**
   * @param {T} now
   * @param {boolean} hints
   */
  status(now, hints) {
    const turn = now.played.length, isYours = this.isYours(turn), result = resultOf(now, isYours ? turn : turn + 1);
    if (now.moves.length === 0 && result === "unknown") return "This position is beyond the bound.";
    if (now.moves.length === 0) {
      const verdict = { wins: "You win!", loses: "The solver wins.", draws: "It is a draw.", unknown: "" }[result];
      return `${this.kind.ending(isYours ? "You" : "The solver")} ${verdict}`;
    }
    if (!hints) return "Your move.";
    if (result === "unknown") return "Your move. The winner is unknown within the bound.";
    return `Your move. With best play ${{ wins: "you win", loses: "the solver wins", draws: "it is a draw" }[result]}${inTurns(now)}.`;
  }

  /**
   * @param {T | undefined} now
   * @param {boolean} hints
   */
  showMoves(now, hints) {
    const { list } = this.choices, turn = now?.played.length ?? 0;
    list.toggleAttribute("data-hints", hints);
    this.choices.show(now?.moves, (move) => {
      const result = resultOf(move, turn), isBest = move.best && result !== "loses";
      const option = make("button", make("span", move.text), make("small", `${rating(move, turn)}${isBest ? " · best" : ""}`));
      if (move.show) option.append(make("code", ...inRows(move.show)));
      return Object.assign(option, { className: `${result}${isBest ? " best" : ""}` });
    }, (move) => hints && move.best);
    const lines = now?.moves.flatMap(({ text, show = "" }) => [text, ...show.split(/[\n/]/)]) ?? [];
    list.style.setProperty("--width", `${lines.reduce((most, line) => Math.max(most, line.length), 16)}ch`);
    element(`${this.tab}-more`).hidden = !now?.more;
  }
}
