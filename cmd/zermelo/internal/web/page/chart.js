// A bar for each pile: up if the first player wins, and down if the second does.

import { colour, grouped, painter } from "./dom.js";

/**
 * @typedef {object} Bars
 * @property {string} from The first pile.
 * @property {string} measure What a bar's length shows.
 * @property {boolean[]} wins
 * @property {string[]} heights
 */

export class Chart {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {HTMLElement} note Tells about the bar under the pointer.
   * @param {(pile: string) => void} choose
   */
  constructor(canvas, note, choose) {
    this.canvas = canvas;
    this.note = note;
    /** @type {Bars | undefined} */
    this.bars = undefined;
    this.marked = ""; // a pile
    this.left = 0; // of the bars
    this.redraw = painter(canvas, (context, width, height) => this.bars && this.draw(context, width, height, this.bars));
    canvas.addEventListener("pointermove", (event) => this.describe(this.barAt(event.offsetX)));
    canvas.addEventListener("pointerleave", () => this.describe(-1));
    canvas.addEventListener("click", (event) => {
      const bar = this.barAt(event.offsetX);
      if (this.bars && bar >= 0) choose(String(BigInt(this.bars.from) + BigInt(bar)));
    });
  }

  /** @param {Bars | undefined} bars */
  show(bars) {
    this.bars = bars;
    this.describe(-1);
    this.redraw();
  }

  /** @param {number} x */
  barAt(x) {
    const count = this.bars?.wins.length ?? 0;
    return Math.min(Math.floor(((x - this.left) / (this.canvas.clientWidth - this.left)) * count), count - 1);
  }

  /** @param {number} bar */
  describe(bar) {
    if (!this.bars) {
      this.note.textContent = "";
    } else if (bar < 0) {
      this.note.textContent = `Length: ${this.bars.measure}. Click a bar to play that pile.`;
    } else {
      const { from, wins, heights, measure } = this.bars;
      this.note.textContent = `Pile ${grouped(BigInt(from) + BigInt(bar))}: ${wins[bar] ? "first" : "second"} wins; ${measure}: ${grouped(heights[bar])}`;
    }
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {number} width
   * @param {number} height
   * @param {Bars} bars
   */
  draw(context, width, height, { from, wins, heights }) {
    const values = heights.map(BigInt), first = BigInt(from);
    /** @type {(won: boolean) => bigint} */
    const longest = (won) => values.reduce((most, value, i) => (wins[i] === won && value > most ? value : most), 0n);
    const up = longest(true), down = longest(false), stub = 4; // so that a game of no turns shows
    const room = height - 34 - 2 * stub, unit = room / Math.max(Number(up + down), 1), zero = 8 + stub + Number(up) * unit;

    Object.assign(context, { font: "12px system-ui, sans-serif", textBaseline: "middle", textAlign: "right" });
    /** @type {(value: bigint) => string} */
    const short = (value) => (value < 10n ** 7n ? grouped(value) : Number(value).toExponential(1));
    this.left = Math.max(...[up, down].map((value) => context.measureText(short(value)).width)) + 10;
    for (const [value, sign] of /** @type {const} */ ([[up, -1], [0n, 0], [down, 1]])) {
      const y = zero + sign * (stub + Number(value) * unit);
      if (sign !== 0 && Math.abs(y - zero) < 14) continue;
      context.fillStyle = colour("line");
      context.fillRect(this.left, y - 0.5, width, 1);
      context.fillStyle = colour("soft");
      context.fillText(short(value), this.left - 8, y);
    }

    const step = (width - this.left) / values.length, colours = [colour("b"), colour("a")];
    /** @type {(bar: number) => number} On whole pixels, or thin bars would blur into stripes. */
    const edge = (bar) => Math.round((this.left + bar * step) * devicePixelRatio) / devicePixelRatio;
    values.forEach((value, i) => {
      const length = stub + Number(value) * unit;
      context.fillStyle = colours[Number(wins[i])];
      context.fillRect(edge(i), zero, Math.max(edge(i + 1) - edge(i) - (step > 5 ? 1.5 : 0), 1 / devicePixelRatio), wins[i] ? -length : length);
    });

    const last = first + BigInt(values.length - 1);
    const labels = Math.max(Math.min(Math.floor(width / (context.measureText(grouped(last)).width * 2 + 50)), values.length - 1), 1);
    const gap = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000].find((n) => n * labels >= values.length - 1) ?? 1;
    context.fillStyle = colour("soft");
    for (let i = Number((BigInt(gap) - (first % BigInt(gap))) % BigInt(gap)); i < values.length; i += gap) {
      const text = grouped(first + BigInt(i)), half = context.measureText(text).width / 2, x = this.left + (i + 0.5) * step;
      context.fillRect(x - 0.5, height - 23, 1, 5);
      context.fillText(text, Math.min(Math.max(x, half), width - half) + half, height - 9);
    }
    if (this.marked && BigInt(this.marked) >= first && BigInt(this.marked) <= last) {
      context.fillStyle = colour("text");
      context.fillRect(Math.min(this.left + (Number(BigInt(this.marked) - first) + 0.5) * step - 1, width - 2), 0, 2, height - 23);
    }
  }
}
