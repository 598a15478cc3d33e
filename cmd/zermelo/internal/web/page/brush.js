// Puts the solved board in the view, and paints on it. A stroke shows at once, ahead of the state and the answer.

import { pack, setBit } from "./painting.js";
import { change, endStep, fieldsOf, refresh, shownTab } from "./state.js";
import { Tiling } from "./tiling.js";
import { HOLE, PAINTED, PENDING } from "./view.js";

export class Brush {
  /**
   * @param {import("./view.js").View} view
   * @param {import("./question.js").Question<import("./boards.js").Solved>} solving
   */
  constructor(view, solving) {
    this.view = view;
    this.solving = solving;
    /** @type {import("./boards.js").Solved | undefined} What the view was last given. */
    this.solved = undefined;
    this.dug = this.filled = new Uint8Array();
    this.layers = { dug: "", filled: "" }; // the fields that those are for
    this.isAhead = false; // the view has strokes that the answer lacks
    this.isPacking = false; // and that the state lacks
    this.makesHoles = true;
    this.edits = 0; // tells the last from those before
  }

  /** @param {import("./address.js").Fields} fields */
  show({ lattice, dug, filled }) {
    const solved = this.solving.answer;
    if (!solved || this.isPacking || (solved === this.solved && !this.isAhead)) return;
    // They are copied, since Undo may bring this answer back.
    Object.assign(this, { solved, dug: solved.dug.slice(), filled: solved.filled.slice(), layers: { dug, filled }, isAhead: false });
    this.view.show(new Tiling(lattice, solved.rows, solved.cols), solved.cells.slice());
  }

  /** Reports whether the view shows the board that the state has. */
  isCurrent() {
    const { dug, filled } = fieldsOf("board"), { last, wanted } = this.solving;
    return last?.subject === wanted.subject && dug === this.layers.dug && filled === this.layers.filled;
  }

  /**
   * @param {number[]} squares
   * @param {boolean} first Its first square decides whether a stroke digs or fills.
   */
  async paint(squares, first) {
    const { view } = this;
    if (!this.isCurrent()) return;
    if (first) {
      this.makesHoles = view.label(squares[0]) !== HOLE;
      endStep();
    }
    const changed = [...new Set(squares)].filter((square) => (view.label(square) === HOLE) !== this.makesHoles);
    if (changed.length === 0) return;
    for (const square of changed) {
      // Painting a square back leaves it to the recipe again.
      const isPainted = (view.cells[square] & PAINTED) === 0;
      setBit(this.dug, square, isPainted && this.makesHoles);
      setBit(this.filled, square, isPainted && !this.makesHoles);
      view.mark(square, (this.makesHoles ? HOLE : PENDING) | (isPainted ? PAINTED : 0));
    }
    const edit = ++this.edits;
    this.isAhead = this.isPacking = true;
    refresh();
    const [dug, filled] = await Promise.all([pack(this.dug, view), pack(this.filled, view)]);
    if (edit !== this.edits) return;
    this.isPacking = false;
    if (shownTab() !== "board" || !this.isCurrent()) return refresh();
    this.layers = { dug, filled };
    change("board", { dug, filled, path: "" }, { cause: "stroke" });
  }
}
