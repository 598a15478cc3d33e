// Where a lattice's cells lie. Two cells share a side just if they are neighbours, so the triangular
// lattice has hexagons, and the honeycomb has triangles. The unit is about the width of a cell.

/** @typedef {[number, number]} Point */

/**
 * @typedef {object} Shape
 * @property {number} across From one column to the next.
 * @property {number} down From one row to the next.
 * @property {number} lean How far each row lies to the right of the one below.
 * @property {Point} spill How far the cells reach past their rows and columns.
 * @property {number} room The size of what fits in a cell.
 * @property {{drop: number, corners: Point[]}[]} cells For an even and an odd square: how far its centre is below the middle of the row, and its corners from there.
 */

const ROOT3 = Math.sqrt(3);

/** @type {(count: number, radius: number, turn: number) => Point[]} */
const polygon = (count, radius, turn) => Array.from({ length: count }, (_, i) => {
  const angle = 2 * Math.PI * (i / count + turn);
  return [radius * Math.sin(angle), -radius * Math.cos(angle)];
});

const square = { drop: 0, corners: polygon(4, Math.SQRT1_2, 1 / 8) };
const hexagon = { drop: 0, corners: polygon(6, 1 / ROOT3, 0) };
const SIDE = 1.5, HEIGHT = (SIDE * ROOT3) / 2; // of a triangle

/** @type {Shape} */
const SQUARES = { across: 1, down: 1, lean: 0, spill: [0, 0], room: 1, cells: [square, square] };

/** @type {Map<string, Shape>} */
const SHAPES = new Map([
  ["triangular", { across: 1, down: ROOT3 / 2, lean: 0.5, spill: [0, 1 / ROOT3 - ROOT3 / 4], room: 1, cells: [hexagon, hexagon] }],
  ["honeycomb", {
    across: SIDE / 2, down: HEIGHT, lean: 0, spill: [SIDE / 4, 0], room: 0.9,
    cells: [{ drop: HEIGHT / 6, corners: polygon(3, SIDE / ROOT3, 0) }, { drop: -HEIGHT / 6, corners: polygon(3, SIDE / ROOT3, 1 / 2) }],
  }],
]);

export class Tiling {
  /**
   * @param {string} lattice
   * @param {number} rows
   * @param {number} cols
   */
  constructor(lattice, rows, cols) {
    this.shape = SHAPES.get(lattice) ?? SQUARES;
    this.isSquare = this.shape === SQUARES;
    this.rows = rows;
    this.cols = cols;
    const { across, down, lean, spill } = this.shape;
    this.width = cols * across + lean * (rows - 1) + 2 * spill[0];
    this.height = rows * down + 2 * spill[1];
  }

  /** @param {number} row Returns where its first column begins. */
  indent(row) {
    return this.shape.spill[0] + this.shape.lean * (this.rows - 1 - row);
  }

  /**
   * The row and the column may lie off the board.
   * @param {number} row
   * @param {number} col
   * @returns {Point}
   */
  centre(row, col) {
    const { across, down, spill, cells } = this.shape;
    return [this.indent(row) + (col + 0.5) * across, spill[1] + (row + 0.5) * down + cells[(row + col) & 1].drop];
  }

  /** @param {number} square */
  corners(square) {
    return this.shape.cells[(Math.floor(square / this.cols) + (square % this.cols)) & 1].corners;
  }

  /** @param {number} y */
  rowNear(y) {
    return Math.floor((y - this.shape.spill[1]) / this.shape.down);
  }

  /**
   * @param {number} x
   * @param {number} row
   */
  colNear(x, row) {
    return Math.floor((x - this.indent(row)) / this.shape.across);
  }

  /**
   * Returns the square at a point, or -1. In each shape that is the one with the nearest centre.
   * @param {number} x
   * @param {number} y
   */
  squareAt(x, y) {
    let found = -1, least = Infinity;
    for (let row = this.rowNear(y) - 1; row <= this.rowNear(y) + 1; row++) {
      for (let col = this.colNear(x, row) - 1; col <= this.colNear(x, row) + 1; col++) {
        const [centreX, centreY] = this.centre(row, col);
        const distance = Math.hypot(x - centreX, y - centreY);
        if (distance >= least) continue;
        least = distance;
        found = row >= 0 && row < this.rows && col >= 0 && col < this.cols ? row * this.cols + col : -1;
      }
    }
    return found;
  }
}
