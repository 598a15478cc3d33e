// A bar for each pile: up if the first player wins, and down if the second does.

import { clamp, colour, grouped } from "./dom.js";
import { Probe } from "./probe.js";

/**
 * @typedef {object} Bars
 * @property {string} from The first pile.
 * @property {string} measure What a bar's length shows.
 * @property {boolean[]} wins
 * @property {string[]} heights
 */

export class Chart {
  /**
   * @param {string} id
   * @param {(pile: string) => void} start
   */
  constructor(id, start) {
    this.start = start;
    /** @type {Bars | undefined} */
    this.bars = undefined;
    this.marked = ""; // the pile in play
    this.left = 0; // of the bars
    /** @type {Probe} */
    this.probe = new Probe(id, this);
    this.probe.choose(-1);
  }

  /**
   * @param {Bars | undefined} bars
   * @param {string} marked
   */
  show(bars, marked) {
    const isOther = bars !== this.bars;
    Object.assign(this, { bars, marked });
    if (isOther) this.probe.choose(-1);
    this.probe.redraw();
  }

  get count() {
    return this.bars?.wins.length ?? 0;
  }

  /** @param {number} bar */
  pileOf(bar) {
    return BigInt(this.bars?.from ?? 0) + BigInt(bar);
  }

  /** Returns the bar of the pile in play, or -1. */
  markedBar() {
    const bar = this.marked ? Number(BigInt(this.marked) - this.pileOf(0)) : -1;
    return bar >= 0 && bar < this.count ? bar : -1;
  }

  /** @param {number} x */
  indexAt(x) {
    return clamp(Math.floor(((x - this.left) / (this.probe.canvas.clientWidth - this.left)) * this.count), 0, this.count - 1);
  }

  /** @type {import("./probe.js").Plot["moved"]} */
  moved(bar, right, up) {
    const begins = bar < 0 && Number.isFinite(right);
    return clamp(begins ? this.markedBar() : bar + right + up, 0, this.count - 1);
  }

  /** @param {number} bar */
  describe(bar) {
    if (!this.bars) return "";
    const { wins, heights, measure } = this.bars;
    if (bar < 0) return `Length: ${measure}. Tap a bar, or use the arrow keys, to read it.`;
    return `Pile ${grouped(this.pileOf(bar))}: ${wins[bar] ? "first" : "second"} wins; ${measure}: ${grouped(heights[bar])}`;
  }

  /** @param {number} bar */
  play(bar) {
    this.start(String(this.pileOf(bar)));
  }

  /** @type {import("./probe.js").Plot["draw"]} */
  draw(context, width, height) {
    if (!this.bars) return;
    const { from, wins, heights } = this.bars;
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
      context.fillText(text, clamp(x, half, width - half) + half, height - 9);
    }
    for (const [bar, name] of /** @type {const} */ ([[this.markedBar(), "text"], [this.probe.chosen, "bad"]])) {
      context.fillStyle = colour(name);
      if (bar >= 0) context.fillRect(Math.min(this.left + (bar + 0.5) * step - 1, width - 2), 0, 2, height - 23);
    }
  }
}
