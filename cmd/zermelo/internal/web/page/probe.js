// Reads the values of a chart or a picture, by mouse, touch or keyboard. Playing from one is a step of its own.

import { element, enable, onClicks, painter, setText, typed } from "./dom.js";

/**
 * @typedef {object} Plot Its values are numbered from 0.
 * @property {(context: CanvasRenderingContext2D, width: number, height: number) => void} draw
 * @property {(x: number, y: number) => number} indexAt Returns -1 for no value.
 * @property {(index: number, right: number, up: number) => number} moved From -1, it returns where to begin.
 * @property {(index: number) => string} describe For -1, it describes them all.
 * @property {(index: number) => void} play
 */

/** @type {Record<string, [number, number]>} */
const KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1], Home: [-Infinity, 0], End: [Infinity, 0] };

export class Probe {
  /**
   * @param {string} id Of the canvas. Its note and its button have ids that end in -note and -play.
   * @param {Plot} plot
   */
  constructor(id, plot) {
    const canvas = typed(id, HTMLCanvasElement);
    this.id = id;
    this.plot = plot;
    this.canvas = canvas;
    this.chosen = -1;
    this.redraw = painter(canvas, (context, width, height) => plot.draw(context, width, height));
    canvas.addEventListener("click", (event) => this.choose(plot.indexAt(event.offsetX, event.offsetY)));
    canvas.addEventListener("pointermove", (event) => {
      const index = plot.indexAt(event.offsetX, event.offsetY);
      if (event.buttons !== 0) this.choose(index);
      else this.tell(index);
    });
    canvas.addEventListener("pointerleave", () => this.tell(this.chosen));
    canvas.addEventListener("keydown", (event) => this.press(event));
    onClicks({ [`${id}-play`]: () => plot.play(this.chosen) });
  }

  /** @param {number} index */
  choose(index) {
    this.chosen = index;
    enable(`${this.id}-play`, index >= 0);
    this.tell(index);
    this.redraw();
  }

  /** @param {number} index */
  tell(index) {
    setText(element(`${this.id}-note`), this.plot.describe(index));
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const arrow = KEYS[event.key], far = event.shiftKey ? 10 : 1;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrow) this.choose(this.plot.moved(this.chosen, far * arrow[0], far * arrow[1]));
    else if (event.key === "Enter" && this.chosen >= 0) this.plot.play(this.chosen);
    else return;
    event.preventDefault();
  }
}
