// A board on the canvas: which part of it shows, and how large.

import { clamp, colour, painter, pixelsOf } from "./dom.js";
import { drawBoard, drawCursor, drawGame, MATES } from "./drawing.js";
import { Tiling } from "./tiling.js";

/** A cell's lowest two bits are its label. PENDING is a square that is not yet solved. */
export const LABEL = 3, HOLE = 0, PENDING = 3;

/** The bit of a cell that the user has changed. */
export const PAINTED = 128;

/** Pixels around the board. */
const MARGIN = 12;

export class View {
  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.rows = this.cols = 0;
    this.tiling = new Tiling("", 0, 0);
    /** @type {Uint8Array} A byte a square, as the server sends them. */
    this.cells = new Uint8Array();
    /** A pixel a square. Scaling it is what makes a large board quick to draw. */
    this.picture = document.createElement("canvas");
    this.pictureColours = "";
    this.scale = 1; // pixels in the tiling's unit
    this.x = this.y = 0; // where the board's corner is
    this.fitted = true; // until the user pans or zooms
    this.showMates = this.showHints = this.showMistakes = false;
    /** @type {import("./path.js").Game | undefined} */
    this.game = undefined;
    this.cursor = -1;
    this.onZoom = () => {};
    this.redraw = painter(canvas, (context, width, height) => this.draw(context, width, height));
  }

  /**
   * @param {Tiling} tiling
   * @param {Uint8Array} cells
   */
  show(tiling, cells) {
    const { rows, cols, shape } = tiling;
    if (rows !== this.rows || cols !== this.cols || shape !== this.tiling.shape) {
      const scale = 6;
      Object.assign(this, { tiling, rows, cols, cursor: -1, x: MARGIN - tiling.indent(0) * scale, y: MARGIN, scale });
      this.fitted = this.fitScale() >= 2; // or it would open as one blurred colour
    }
    this.cells = cells;
    this.pictureColours = "";
    this.place();
  }

  /**
   * @param {number} square
   * @param {number} cell
   */
  mark(square, cell) {
    this.cells[square] = cell;
    const context = this.picture.getContext("2d");
    if (context) {
      context.fillStyle = this.colours()[cell & LABEL];
      context.fillRect(square % this.cols, Math.floor(square / this.cols), 1, 1);
    }
    this.redraw();
  }

  /** @param {number} square */
  label(square) {
    return this.cells[square] & LABEL;
  }

  /** @param {number} square */
  nameOf(square) {
    return `${Math.floor(square / this.cols) + 1},${(square % this.cols) + 1}`;
  }

  colours() {
    return [colour("hole"), colour("a"), colour("b"), "#a9adb8"];
  }

  matesVisible() {
    return this.showMates && this.scale >= MATES;
  }

  fitScale() {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    return Math.min((width - 2 * MARGIN) / this.tiling.width, (height - 2 * MARGIN) / this.tiling.height, 96);
  }

  /** Keeps the board in view. */
  place() {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    if (this.fitted) this.scale = this.fitScale() >= 8 ? Math.floor(this.fitScale()) : this.fitScale();
    /** @type {(at: number, size: number, room: number) => number} */
    const within = (at, size, room) => (size <= room - 2 * MARGIN ? (room - size) / 2 : clamp(at, room - size - MARGIN, MARGIN));
    this.x = within(this.x, this.tiling.width * this.scale, width);
    this.y = within(this.y, this.tiling.height * this.scale, height);
    this.canvas.toggleAttribute("data-whole", this.scale <= this.fitScale());
    this.redraw();
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    this.x += dx;
    this.y += dy;
    this.place();
  }

  /** @param {number} factor 0 fits the board. The point (x, y) stays where it is. */
  zoom(factor, x = this.canvas.clientWidth / 2, y = this.canvas.clientHeight / 2) {
    const scale = Math.min(this.scale * factor, 128);
    this.fitted = scale <= this.fitScale() && factor < 1;
    this.x = x - ((x - this.x) * scale) / this.scale;
    this.y = y - ((y - this.y) * scale) / this.scale;
    this.scale = scale;
    this.place();
    this.onZoom();
  }

  /**
   * Returns the square at a point, or -1.
   * @param {number} x
   * @param {number} y
   */
  squareAt(x, y) {
    return this.tiling.squareAt((x - this.x) / this.scale, (y - this.y) / this.scale);
  }

  /**
   * @param {number} square
   * @param {number[]} step From there, in rows down and columns to the right. It may lead off the board.
   * @returns {[number, number]}
   */
  centre(square, [down, right] = [0, 0]) {
    const [x, y] = this.tiling.centre(Math.floor(square / this.cols) + down, (square % this.cols) + right);
    return [this.x + x * this.scale, this.y + y * this.scale];
  }

  /** @param {number} square Is panned into view, with its neighbours. */
  reveal(square) {
    const [x, y] = this.centre(square), margin = Math.min(2.5 * this.scale, 120);
    /** @type {(at: number, room: number) => number} */
    const shift = (at, room) => clamp(at, margin, room - margin) - at;
    this.pan(shift(x, this.canvas.clientWidth), shift(y, this.canvas.clientHeight));
  }

  updatePicture() {
    const colours = this.colours();
    if (this.pictureColours === String(colours)) return;
    this.pictureColours = String(colours);
    Object.assign(this.picture, { width: this.cols, height: this.rows });
    const image = new ImageData(this.cols, this.rows), pixels = new Uint32Array(image.data.buffer);
    const palette = pixelsOf(colours), cells = this.cells;
    for (let i = 0; i < pixels.length; i++) pixels[i] = palette[cells[i] & LABEL];
    this.picture.getContext("2d")?.putImageData(image, 0, 0);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {number} width
   * @param {number} height
   */
  draw(context, width, height) {
    if (this.rows === 0) return;
    const size = `${width} ${height}`;
    if (this.canvas.dataset.size !== size) {
      this.canvas.dataset.size = size;
      this.place();
    }
    this.updatePicture();
    context.save();
    context.beginPath();
    context.rect(this.x, this.y, this.tiling.width * this.scale, this.tiling.height * this.scale);
    context.clip();
    Object.assign(context, { lineCap: "round", lineJoin: "round", textAlign: "center", textBaseline: "middle" });
    drawBoard(context, this);
    if (this.game) drawGame(context, this, this.game);
    context.restore();
    if (this.cursor >= 0) drawCursor(context, this);
  }
}
