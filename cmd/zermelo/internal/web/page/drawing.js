// Draws the cells of a view, their matching, and a game.

import { colour } from "./dom.js";

/** @typedef {import("./view.js").View} View */
/** @typedef {CanvasRenderingContext2D} Context */
/** @typedef {{top: number, bottom: number, left: number, right: number}} Area Rows and columns; the ends are left out. */

/** Pixels along a cell from which letters are drawn, and from which the matching and each cell's shape are. */
export const LETTERS = 16, MATES = 7;

const INK = "#1e222c";

/**
 * @param {View} view
 * @returns {Area}
 */
function visibleArea({ tiling, canvas, scale, x, y }) {
  const top = Math.max(tiling.rowNear(-y / scale) - 1, 0);
  const bottom = Math.min(tiling.rowNear((canvas.clientHeight - y) / scale) + 2, tiling.rows);
  const left = Math.max(tiling.colNear(-x / scale, top) - 1, 0);
  const right = Math.min(tiling.colNear((canvas.clientWidth - x) / scale, bottom) + 2, tiling.cols);
  return { top, bottom, left, right };
}

/**
 * @param {Context} context
 * @param {View} view
 */
export function drawBoard(context, view) {
  const area = visibleArea(view);
  if (view.tiling.isSquare || view.scale < MATES) drawPixels(context, view, area);
  if (view.scale < MATES) return;
  const squares = [];
  for (let row = area.top; row < area.bottom; row++) {
    for (let col = area.left; col < area.right; col++) squares.push(row * view.cols + col);
  }
  if (view.tiling.isSquare) drawGrid(context, view, area);
  else drawCells(context, view, squares);
  if (view.showMates) drawMates(context, view, squares);
  if (view.scale >= LETTERS) drawLetters(context, view, squares);
}

/**
 * @param {Context} context
 * @param {View} view
 * @param {Area} area
 */
function drawPixels(context, { tiling, picture, scale, x, y }, { top, bottom, left, right }) {
  const { across, down, lean, spill } = tiling.shape;
  /** @type {[number, number, number, number]} */
  const part = [left, top, right - left, bottom - top];
  context.save();
  context.imageSmoothingEnabled = scale * devicePixelRatio < 1;
  context.imageSmoothingQuality = "medium";
  context.transform(scale * across, 0, -scale * lean, scale * down, x + scale * tiling.indent(-0.5), y + scale * spill[1]);
  context.drawImage(picture, ...part, ...part);
  context.restore();
}

/**
 * @param {Context} context
 * @param {View} view
 * @param {Area} area
 */
function drawGrid(context, { scale, x, y }, { top, bottom, left, right }) {
  context.fillStyle = colour("well");
  context.globalAlpha = Math.min(scale / 40, 1);
  for (let row = top; row <= bottom; row++) context.fillRect(x + left * scale, y + row * scale - 0.75, (right - left) * scale, 1.5);
  for (let col = left; col <= right; col++) context.fillRect(x + col * scale - 0.75, y + top * scale, 1.5, (bottom - top) * scale);
  context.globalAlpha = 1;
}

/**
 * Begins a path around a cell.
 * @param {Context} context
 * @param {View} view
 * @param {number} square
 * @param {number} size In pixels.
 */
function trace(context, view, square, size) {
  const [x, y] = view.centre(square);
  context.beginPath();
  for (const [dx, dy] of view.tiling.corners(square)) context.lineTo(x + dx * size, y + dy * size);
  context.closePath();
}

/**
 * @param {Context} context
 * @param {View} view
 * @param {number[]} squares
 */
function drawCells(context, view, squares) {
  const gap = Math.min(view.scale / 20, 1.5);
  view.colours().forEach((fill, label) => {
    context.fillStyle = fill;
    for (const square of squares) {
      if (view.label(square) !== label) continue;
      trace(context, view, square, view.scale - gap);
      context.fill();
    }
  });
}

/**
 * Adds half of a step to the path. Both ends draw their own, so a step that wraps leaves by the near edge.
 * @param {Context} context
 * @param {View} view
 * @param {number} square
 * @param {number[]} step
 */
function halfStep(context, view, square, step) {
  const [x, y] = view.centre(square), [toX, toY] = view.centre(square, step);
  context.moveTo(x, y);
  context.lineTo((x + toX) / 2, (y + toY) / 2);
}

/**
 * @param {Context} context
 * @param {View} view
 * @param {number[]} squares
 */
function drawMates(context, view, squares) {
  context.beginPath();
  for (const square of squares) {
    const step = ((view.cells[square] >> 2) & 31) - 1;
    if (step >= 0) halfStep(context, view, square, [Math.floor(step / 5) - 2, (step % 5) - 2]);
  }
  const lettered = view.scale >= LETTERS, unit = view.scale * view.tiling.shape.room;
  Object.assign(context, { strokeStyle: lettered ? "#ffffffb0" : INK, lineWidth: unit * (lettered ? 0.52 : 0.22) });
  context.stroke();
}

/**
 * @param {Context} context
 * @param {View} view
 * @param {number[]} squares
 */
function drawLetters(context, view, squares) {
  Object.assign(context, { fillStyle: INK, font: `600 ${Math.max(Math.round(view.scale * 0.34), 10)}px system-ui, sans-serif` });
  for (const square of squares) {
    const [x, y] = view.centre(square);
    context.fillText(["", "A", "B", ""][view.label(square)], x, y + view.scale * 0.02);
  }
}

/**
 * @param {Context} context
 * @param {View} view
 * @param {import("./path.js").Game} game
 */
export function drawGame(context, view, { path, steps, moves, winning, mistakes, better_start: betterStart = -1 }) {
  const unit = Math.max(view.scale * view.tiling.shape.room, 8), pawn = path[path.length - 1];
  /** @type {(square: number, radius: number, fill: string, stroke: string, text?: string) => void} */
  const disc = (square, radius, fill, stroke, text = "") => {
    const [x, y] = view.centre(square);
    context.beginPath();
    context.arc(x, y, radius * unit, 0, 2 * Math.PI);
    Object.assign(context, { fillStyle: fill, strokeStyle: stroke, lineWidth: unit * 0.06, font: `bold ${unit * 0.42}px system-ui, sans-serif` });
    context.fill();
    context.stroke();
    context.fillStyle = stroke;
    context.fillText(text, x, y + unit * 0.02);
  };
  context.fillStyle = "#6f7585";
  for (const square of path.slice(0, -1)) {
    trace(context, view, square, view.scale);
    context.fill();
  }
  context.beginPath();
  steps.forEach(([down, right], i) => {
    halfStep(context, view, path[i], [down, right]);
    halfStep(context, view, path[i + 1], [-down, -right]);
  });
  Object.assign(context, { strokeStyle: "#fff", lineWidth: unit * 0.1 });
  context.stroke();
  disc(path[0], 0.12, "#fff", "#fff");
  const erred = [...(betterStart >= 0 ? [0] : []), ...mistakes.map(({ turn }) => turn)];
  for (const turn of view.showMistakes ? erred : []) disc(path[turn], 0.26, "#b3261e", "#fff", "!");
  for (const square of moves) {
    if (view.showHints && winning.includes(square)) disc(square, 0.33, "#fff", INK, "★");
    else disc(square, 0.33, "#ffffff40", INK);
  }
  disc(pawn, 0.34, INK, "#fff");
  disc(pawn, 0.08, "#fff", "#fff");
}

/**
 * @param {Context} context
 * @param {View} view
 */
export function drawCursor(context, view) {
  trace(context, view, view.cursor, Math.max(view.scale, 6));
  for (const [strokeStyle, lineWidth] of [[INK, 5], ["#fff", 2]]) {
    Object.assign(context, { strokeStyle, lineWidth });
    context.stroke();
  }
}
