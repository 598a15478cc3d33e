// Draws a board and a game on it, at any zoom.

import { colour, painter } from "./dom.js";

/**
 * @typedef {object} Game
 * @property {number[]} path The start, and each move.
 * @property {string} mover "alice" or "bob".
 * @property {string} winner_after With best play from here.
 * @property {number[]} moves
 * @property {number[]} winning
 * @property {{turn: number, player: string, played: number[], better: number[]}[]} mistakes Each square is a row and a column.
 * @property {string} command
 */

/** The labels, in a cell's lowest two bits. PENDING is a square that is not yet solved. */
export const HOLE = 0, PENDING = 3;

/** Pixels along a square from which letters and the matching are drawn. */
const LETTERS = 16, MATES = 7;

const INK = "#1e222c";

export class View {
  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.rows = this.cols = 0;
    /** @type {Uint8Array} A byte a square, as the server sends them. */
    this.cells = new Uint8Array();
    /** A pixel a square. Scaling it is what makes a large board quick to draw. */
    this.picture = document.createElement("canvas");
    this.pictureColours = "";
    this.scale = 1; // pixels along a square
    this.x = this.y = 0; // where the board's corner is
    this.fitted = true; // until the user pans or zooms
    this.showMates = this.showHints = this.showMistakes = false;
    /** @type {Game | undefined} */
    this.game = undefined;
    this.cursor = -1;
    this.onZoom = () => {};
    this.redraw = painter(canvas, (context, width, height) => this.draw(context, width, height));
  }

  /**
   * @param {number} rows
   * @param {number} cols
   * @param {Uint8Array} cells
   */
  show(rows, cols, cells) {
    if (rows !== this.rows || cols !== this.cols) {
      Object.assign(this, { rows, cols, cursor: -1, x: 12, y: 12, scale: 6 });
      this.fitted = this.fitScale() >= 2; // or it would open as one blurred colour
    }
    this.cells = cells;
    this.pictureColours = "";
    this.place();
  }

  /**
   * @param {number} square
   * @param {number} label
   */
  mark(square, label) {
    this.cells[square] = label;
    const context = this.picture.getContext("2d");
    if (context) {
      context.fillStyle = this.colours()[label];
      context.fillRect(square % this.cols, Math.floor(square / this.cols), 1, 1);
    }
    this.redraw();
  }

  colours() {
    return [colour("hole"), colour("a"), colour("b"), "#a9adb8"];
  }

  matesVisible() {
    return this.showMates && this.scale >= MATES;
  }

  fitScale() {
    return Math.min((this.canvas.clientWidth - 24) / this.cols, (this.canvas.clientHeight - 24) / this.rows, 96);
  }

  /** Keeps the board in view. */
  place() {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    if (this.fitted) this.scale = this.fitScale() >= 8 ? Math.floor(this.fitScale()) : this.fitScale();
    /** @type {(at: number, size: number, room: number) => number} */
    const within = (at, size, room) => (size <= room - 24 ? (room - size) / 2 : Math.min(Math.max(at, room - size - 12), 12));
    this.x = within(this.x, this.cols * this.scale, width);
    this.y = within(this.y, this.rows * this.scale, height);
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
    const row = Math.floor((y - this.y) / this.scale), col = Math.floor((x - this.x) / this.scale);
    return row >= 0 && row < this.rows && col >= 0 && col < this.cols ? row * this.cols + col : -1;
  }

  /**
   * @param {number} square
   * @returns {[number, number]}
   */
  centre(square) {
    return [this.x + ((square % this.cols) + 0.5) * this.scale, this.y + (Math.floor(square / this.cols) + 0.5) * this.scale];
  }

  /** @param {number} square Is panned into view, with its neighbours. */
  reveal(square) {
    const [x, y] = this.centre(square), margin = Math.min(2.5 * this.scale, 120);
    /** @type {(at: number, room: number) => number} */
    const shift = (at, room) => Math.min(Math.max(at, margin), room - margin) - at;
    this.pan(shift(x, this.canvas.clientWidth), shift(y, this.canvas.clientHeight));
  }

  updatePicture() {
    const colours = this.colours();
    if (this.pictureColours === String(colours)) return;
    this.pictureColours = String(colours);
    const bytes = colours.flatMap((hex) => [...[1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16)), 255]);
    const palette = new Uint32Array(Uint8Array.from(bytes).buffer);
    const image = new ImageData(this.cols, this.rows), pixels = new Uint32Array(image.data.buffer), cells = this.cells;
    for (let i = 0; i < pixels.length; i++) pixels[i] = palette[cells[i] & 3];
    Object.assign(this.picture, { width: this.cols, height: this.rows });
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
    const { scale, x, y } = this;
    const top = Math.max(Math.floor(-y / scale), 0), bottom = Math.min(Math.ceil((height - y) / scale), this.rows);
    const left = Math.max(Math.floor(-x / scale), 0), right = Math.min(Math.ceil((width - x) / scale), this.cols);
    /** @type {[number, number, number, number]} */
    const area = [x + left * scale, y + top * scale, (right - left) * scale, (bottom - top) * scale];
    context.imageSmoothingEnabled = scale * devicePixelRatio < 1;
    context.imageSmoothingQuality = "medium";
    context.drawImage(this.picture, left, top, right - left, bottom - top, ...area);
    context.save();
    context.beginPath();
    context.rect(...area);
    context.clip();
    Object.assign(context, { lineCap: "round", lineJoin: "round", textAlign: "center", textBaseline: "middle" });
    if (scale >= MATES) {
      context.fillStyle = colour("well");
      context.globalAlpha = Math.min(scale / 40, 1);
      for (let row = top; row <= bottom; row++) context.fillRect(area[0], y + row * scale - 0.75, area[2], 1.5);
      for (let col = left; col <= right; col++) context.fillRect(x + col * scale - 0.75, area[1], 1.5, area[3]);
      context.globalAlpha = 1;
      const visible = [];
      for (let row = top; row < bottom; row++) for (let col = left; col < right; col++) visible.push(row * this.cols + col);
      if (this.showMates) this.drawMates(context, visible);
      if (scale >= LETTERS) this.drawLetters(context, visible);
    }
    if (this.game) this.drawGame(context, this.game);
    context.restore();
    if (this.cursor >= 0) this.outline(context, this.cursor);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {number[]} squares
   */
  drawMates(context, squares) {
    context.beginPath();
    for (const square of squares) {
      const step = (this.cells[square] >> 2) - 1;
      if (step < 0) continue;
      const [x, y] = this.centre(square);
      context.moveTo(x, y);
      context.lineTo(x + (((step % 5) - 2) * this.scale) / 2, y + ((Math.floor(step / 5) - 2) * this.scale) / 2);
    }
    const lettered = this.scale >= LETTERS;
    Object.assign(context, { strokeStyle: lettered ? "#ffffffb0" : INK, lineWidth: this.scale * (lettered ? 0.52 : 0.22) });
    context.stroke();
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {number[]} squares
   */
  drawLetters(context, squares) {
    Object.assign(context, { fillStyle: INK, font: `600 ${Math.max(Math.round(this.scale * 0.34), 10)}px system-ui, sans-serif` });
    for (const square of squares) {
      const [x, y] = this.centre(square);
      context.fillText(["", "A", "B", ""][this.cells[square] & 3], x, y + this.scale * 0.02);
    }
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Game} game
   */
  drawGame(context, { path, moves, winning, mistakes }) {
    const unit = Math.max(this.scale, 8);
    /** @type {(square: number, radius: number, fill: string, stroke: string, text?: string) => void} */
    const disc = (square, radius, fill, stroke, text = "") => {
      const [x, y] = this.centre(square);
      context.beginPath();
      context.arc(x, y, radius * unit, 0, 2 * Math.PI);
      Object.assign(context, { fillStyle: fill, strokeStyle: stroke, lineWidth: unit * 0.06, font: `bold ${unit * 0.42}px system-ui, sans-serif` });
      context.fill();
      context.stroke();
      context.fillStyle = stroke;
      context.fillText(text, x, y + unit * 0.02);
    };
    context.fillStyle = "#6f7585";
    context.beginPath();
    path.forEach((square, i) => {
      const [x, y] = this.centre(square), [fromX, fromY] = this.centre(path[Math.max(i - 1, 0)]);
      if (i < path.length - 1) context.fillRect(x - this.scale / 2, y - this.scale / 2, this.scale, this.scale);
      // A move across the edge of a torus is not drawn.
      if (Math.hypot(x - fromX, y - fromY) > 2.5 * this.scale) context.moveTo(x, y);
      context.lineTo(x, y);
    });
    Object.assign(context, { strokeStyle: "#fff", lineWidth: unit * 0.1 });
    context.stroke();
    disc(path[0], 0.12, "#fff", "#fff");
    for (const { turn } of this.showMistakes ? mistakes : []) disc(path[turn], 0.26, "#b3261e", "#fff", "!");
    for (const square of moves) {
      if (this.showHints && winning.includes(square)) disc(square, 0.33, "#fff", INK, "★");
      else disc(square, 0.33, "#ffffff40", INK);
    }
    disc(path[path.length - 1], 0.34, INK, "#fff");
    disc(path[path.length - 1], 0.08, "#fff", "#fff");
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {number} square
   */
  outline(context, square) {
    const [x, y] = this.centre(square), size = Math.max(this.scale, 6);
    for (const [strokeStyle, lineWidth] of [[INK, 5], ["#fff", 2]]) {
      Object.assign(context, { strokeStyle, lineWidth });
      context.strokeRect(x - size / 2, y - size / 2, size, size);
    }
  }
}
