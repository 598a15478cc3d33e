// Playing the path game against the solver.

import { element, enable, onClicks, setList, setText } from "./dom.js";
import { json, pick, Question } from "./question.js";
import { amend, change } from "./state.js";
import { HOLE } from "./view.js";

/**
 * @typedef {object} Game
 * @property {number[]} path The start, and each move.
 * @property {number[][]} steps Each move, as rows down and columns to the right.
 * @property {string} mover "alice" or "bob".
 * @property {string} winner_after With best play from here.
 * @property {number[]} moves
 * @property {number[]} winning
 * @property {number} [better_start] If the start loses for Alice: one that wins, or -1.
 * @property {{turn: number, player: string, played: number[], better: number[]}[]} mistakes Each square is a row and a column.
 * @property {string} command
 */

/** @type {Record<string, string>} */
const PLAYERS = { alice: "Alice", bob: "Bob" };

/** @param {number[]} path */
const play = (path) => change("board", { path: path.join(".") });

export class PathGame {
  /**
   * @param {import("./view.js").View} view
   * @param {import("./form.js").Form} form
   * @param {() => import("./address.js").Fields} board
   */
  constructor(view, form, board) {
    this.view = view;
    this.form = form;
    this.board = board;
    /** @type {Question<Game>} */
    this.question = new Question("play", json, (game) => {
      const path = game.path.join(".");
      this.question.accept(board(), { you: form.fields.you, path }, game);
      amend({ path });
    });
    /** @type {Game | undefined} The last whose pawn was brought into view. */
    this.revealed = undefined;
    onClicks({ "play-new": () => play([]), "play-undo": () => play(this.beforeOwnMove()) });
  }

  get isOn() {
    return this.form.fields.mode === "play" && this.form.fields.path !== "";
  }

  /** @param {number} square */
  tap(square) {
    const game = this.question.answer;
    if (this.form.fields.mode !== "play") return;
    if (!this.isOn && this.view.label(square) !== HOLE) play([square]);
    else if (game?.moves.includes(square)) play([...game.path, square]);
  }

  /** Returns the path before the user's last move. Bob's have the odd places in it. */
  beforeOwnMove() {
    const path = this.form.fields.path.split(".").map(Number), last = path.length - 1;
    const isOwn = (last % 2 === 1) === (this.form.fields.you === "bob");
    return path.slice(0, Math.max(isOwn ? last : last - 1, 0));
  }

  /** Returns nothing if there is no game. */
  command() {
    return this.isOn ? (this.question.shown?.command ?? "") : undefined;
  }

  /** @param {boolean} hasBoard Whether the view shows the board that the game is on. */
  show(hasBoard) {
    const { view, question } = this;
    if (this.isOn) question.want(this.board(), pick(this.form.fields, "you path"));
    else question.rest();
    const game = hasBoard ? question.shown : undefined, kept = hasBoard ? question.kept : undefined;
    view.game = game ?? (kept && { ...kept, moves: [] });
    if (game && game !== this.revealed) view.reveal(game.path[game.path.length - 1]);
    this.revealed = game;
    setText(element("play-status"), this.status(game));
    enable("play-undo", this.beforeOwnMove().length > 0);
    enable("play-new", this.isOn);

    // The review would give the game away, so it waits for the end or for hints.
    const errors = game ? this.errors(game) : [];
    view.showMistakes = game !== undefined && (game.moves.length === 0 || (view.showHints && errors.length > 0));
    element("review").hidden = !view.showMistakes;
    const flawless = game?.better_start === undefined ? "Nobody threw a win away: Alice chose a winning start." : "Nobody threw a win away: every start loses for Alice.";
    setList("mistakes", game && errors.length === 0 ? [flawless] : errors);
  }

  /** @param {Game | undefined} game */
  status(game) {
    const { view } = this;
    if (!this.isOn) return "Choose a square to start from.";
    if (!game) return this.question.call.problem ? "There is no answer for this position." : "Working…";
    const youWin = game.winner_after === this.form.fields.you;
    if (game.moves.length === 0) return youWin ? `${PLAYERS[game.mover]} cannot move. You win!` : `You cannot move. ${PLAYERS[game.winner_after]} wins.`;
    const hint = youWin ? ` You win with ★ ${game.winning.map((square) => view.nameOf(square)).join(" or ")}.` : " No move wins against best play.";
    return `Your move, from ${view.nameOf(game.path[game.path.length - 1])}.${view.showHints ? hint : ""}`;
  }

  /** @param {Game} game */
  errors({ path, mistakes, better_start: better = -1 }) {
    const lines = mistakes.map((m) => `Move ${m.turn}: ${PLAYERS[m.player]} threw the win away with ${m.played.join(",")}. ${m.better.join(",")} wins.`);
    if (better >= 0) lines.unshift(`The start: Alice threw the win away with ${this.view.nameOf(path[0])}, a B square. ${this.view.nameOf(better)} wins.`);
    return lines;
  }
}
