// The losing positions of a game of two numbers: the first goes to the right, and the second up.

import { clamp, colour, grouped, pixelsOf } from "./dom.js";
import { Probe } from "./probe.js";

/**
 * @typedef {object} Results
 * @property {number} extent The largest number.
 * @property {string[]} names
 * @property {string} results A letter for each position, the second number changing fastest.
 * @property {string} command
 */

const LETTERS = "wld?";
const MEANINGS = ["the player to move wins", "the player to move loses", "a draw", "unknown within the bound"];
const COLOURS = ["a-faint", "accent", "drawn", "line"];

/** Pixels for the axes, and above the picture. */
const AXIS = 40, TOP = 8;

export class Picture {
  /**
   * @param {string} id
   * @param {(first: number, second: number, extent: number) => void} start
   */
  constructor(id, start) {
    this.start = start;
    /** @type {Results | undefined} */
    this.solved = undefined;
    /** @type {string[] | undefined} The position in play. */
    this.marked = undefined;
    /** @type {Probe} */
    this.probe = new Probe(id, this);
    this.probe.choose(-1);
  }

  /**
   * @param {Results | undefined} solved
   * @param {string[] | undefined} marked
   */
  show(solved, marked) {
    const isOther = solved !== this.solved;
    if (!isOther && marked === this.marked) return;
    Object.assign(this, { solved, marked });
    if (isOther) this.probe.choose(-1);
    this.probe.redraw();
  }

  /** How many numbers lie along an axis. */
  get side() {
    return this.solved ? this.solved.extent + 1 : 0;
  }

  /** Pixels along an axis. */
  get size() {
    const { clientWidth: width, clientHeight: height } = this.probe.canvas;
    return Math.min(width, height) - AXIS - TOP;
  }

  /** @type {(first: number, second: number) => number} */
  indexOf(first, second) {
    return Math.min(first, second) >= 0 && Math.max(first, second) < this.side ? first * this.side + second : -1;
  }

  /** @param {number} index */
  numbersOf(index) {
    return [Math.floor(index / this.side), index % this.side];
  }

  markedIndex() {
    return this.marked ? this.indexOf(Number(this.marked[0]), Number(this.marked[1])) : -1;
  }

  /** @type {import("./probe.js").Plot["indexAt"]} */
  indexAt(x, y) {
    const cell = this.size / this.side;
    return this.indexOf(Math.floor((x - AXIS) / cell), Math.floor((TOP + this.size - y) / cell));
  }

  /** @type {import("./probe.js").Plot["moved"]} */
  moved(index, right, up) {
    if (!this.solved) return -1;
    if (index < 0) return Math.max(this.markedIndex(), 0);
    const [first, second] = this.numbersOf(index);
    return this.indexOf(clamp(first + right, 0, this.side - 1), clamp(second + up, 0, this.side - 1));
  }

  /** @param {number} index */
  describe(index) {
    if (!this.solved) return "";
    if (index < 0) return "Tap a position, or use the arrow keys, to read it.";
    return `(${this.numbersOf(index).join(", ")}): ${MEANINGS[LETTERS.indexOf(this.solved.results[index])]}`;
  }

  /** @param {number} index */
  play(index) {
    const [first, second] = this.numbersOf(index);
    this.start(first, second, this.side - 1);
  }

  /** @param {string} results Returns a canvas with a pixel for each. */
  pixels(results) {
    const { side } = this, palette = pixelsOf(COLOURS.map(colour));
    const image = new ImageData(side, side), pixels = new Uint32Array(image.data.buffer);
    for (let i = 0; i < results.length; i++) pixels[(side - 1 - (i % side)) * side + Math.floor(i / side)] = palette[LETTERS.indexOf(results[i])];
    const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
    canvas.getContext("2d")?.putImageData(image, 0, 0);
    return canvas;
  }

  /** @type {import("./probe.js").Plot["draw"]} */
  draw(context) {
    if (!this.solved) return;
    const { size, side } = this, { results, names, extent } = this.solved;
    const cell = size / side, bottom = TOP + size;
    context.imageSmoothingEnabled = cell * devicePixelRatio < 1;
    context.drawImage(this.pixels(results), AXIS, TOP, size, size);

    Object.assign(context, { font: "12px system-ui, sans-serif", fillStyle: colour("soft"), textBaseline: "middle" });
    const gap = [1, 2, 5, 10, 20, 50, 100, 200, 500].find((n) => n * cell >= 44) ?? extent;
    for (let n = 0; n <= extent; n += gap) {
      context.textAlign = "right";
      context.fillText(grouped(n), AXIS - 4, bottom - (n + 0.5) * cell, AXIS - 18);
      context.textAlign = "center";
      context.fillText(grouped(n), AXIS + (n + 0.5) * cell, bottom + 12);
    }
    context.fillText(names[0], AXIS + size / 2, bottom + 30);
    context.save();
    context.rotate(-Math.PI / 2);
    context.fillText(names[1], -(TOP + size / 2), 7);
    context.restore();

    for (const [index, name] of /** @type {const} */ ([[this.markedIndex(), "text"], [this.probe.chosen, "bad"]])) {
      if (index < 0) continue;
      const [first, second] = this.numbersOf(index), ring = Math.max(cell, 8);
      Object.assign(context, { strokeStyle: colour(name), lineWidth: 2 });
      context.strokeRect(AXIS + (first + 0.5) * cell - ring / 2, bottom - (second + 0.5) * cell - ring / 2, ring, ring);
    }
  }
}
