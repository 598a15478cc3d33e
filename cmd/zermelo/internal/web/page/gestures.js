// Turns the mouse, touch and the keyboard into strokes, taps, pans and zooms.

import { clamp } from "./dom.js";

/**
 * @typedef {object} Actions
 * @property {() => string} mode "paint", "pan" or "play".
 * @property {(squares: number[], first: boolean) => void} stroke
 * @property {(square: number) => void} tap
 * @property {(square: number) => void} point The square under the mouse or the cursor, or -1.
 */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** Pixels that a press may slip, and that a finger goes sideways before it paints. */
const SLIP = 6, SWIPE = 16;

/** Milliseconds within which a second tap on one spot is half of a double click. */
const DOUBLE = 400;

/** @type {Record<string, number>} */
const ZOOMS = { "+": 1.5, "=": 1.5, "-": 1 / 1.5, 0: 0 };

/**
 * @param {import("./view.js").View} view
 * @param {Actions} actions
 */
export function listen(view, actions) {
  const { canvas } = view;
  /** @type {Map<number, {x: number, y: number}>} */
  const pointers = new Map();
  let painting = false, begun = false, travelled = 0;
  let lastTap = { x: 0, y: 0, time: -Infinity };

  /** @type {(from: {x: number, y: number}, to: {x: number, y: number}) => void} */
  const strokeAlong = (from, to) => {
    // The pointer may have jumped over squares.
    const steps = Math.ceil((2 * Math.hypot(to.x - from.x, to.y - from.y)) / view.scale) + 1;
    const squares = Array.from({ length: steps + 1 }, (_, i) => view.squareAt(from.x + ((to.x - from.x) * i) / steps, from.y + ((to.y - from.y) * i) / steps))
      .filter((square) => square >= 0);
    if (squares.length === 0) return;
    actions.stroke(squares, !begun);
    begun = true;
  };

  canvas.addEventListener("pointerdown", (event) => {
    const at = { x: event.offsetX, y: event.offsetY };
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, at);
    painting = actions.mode() === "paint" && pointers.size === 1 && event.button === 0 && !event.shiftKey;
    begun = false;
    travelled = pointers.size > 1 || event.button !== 0 ? Infinity : 0;
    view.cursor = -1;
    actions.point(view.squareAt(at.x, at.y));
    // A finger may be the first of a pinch, so it paints only once it moves or lifts.
    if (painting && event.pointerType !== "touch") strokeAlong(at, at);
  });

  canvas.addEventListener("pointermove", (event) => {
    const from = pointers.get(event.pointerId), to = { x: event.offsetX, y: event.offsetY };
    actions.point(view.squareAt(to.x, to.y));
    if (!from) return;
    const across = Math.abs(to.x - from.x), down = Math.abs(to.y - from.y);
    if (travelled === 0 && painting && event.pointerType === "touch") {
      // A finger that sets off up or down is scrolling the page.
      if (Math.max(across, down) < SWIPE) return;
      painting = across > down;
    }
    if (travelled === 0 && Math.hypot(across, down) < SLIP) return;
    travelled = Infinity;
    pointers.set(event.pointerId, to);
    const other = [...pointers.values()].find((at) => at !== to);
    if (painting) {
      strokeAlong(from, to);
    } else if (other) {
      const before = Math.hypot(from.x - other.x, from.y - other.y);
      view.zoom(Math.hypot(to.x - other.x, to.y - other.y) / Math.max(before, 1), other.x, other.y);
    } else {
      view.pan(to.x - from.x, to.y - from.y);
    }
  });

  canvas.addEventListener("pointerup", (event) => {
    const at = pointers.get(event.pointerId);
    pointers.delete(event.pointerId);
    if (!at || travelled > 0) return;
    if (painting && !begun) strokeAlong(at, at);
    if (painting) return;
    const isDouble = event.timeStamp - lastTap.time < DOUBLE && Math.hypot(at.x - lastTap.x, at.y - lastTap.y) < SLIP;
    lastTap = { ...at, time: event.timeStamp };
    if (!isDouble && view.squareAt(at.x, at.y) >= 0) actions.tap(view.squareAt(at.x, at.y));
  });
  canvas.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  canvas.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && actions.point(view.cursor));

  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === 0 ? 1 : 30);
    view.zoom(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.002)), event.offsetX, event.offsetY);
  }, { passive: false });

  canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || view.rows === 0) return;
    const arrow = ARROWS[event.key], acts = event.key === " " || event.key === "Enter";
    if (event.key in ZOOMS) {
      view.zoom(ZOOMS[event.key]);
    } else if (!arrow && !acts) {
      return;
    } else if (view.cursor < 0) {
      view.cursor = view.game?.path.at(-1) ?? (view.fitted ? 0 : Math.max(view.squareAt(canvas.clientWidth / 2, canvas.clientHeight / 2), 0));
    } else if (arrow) {
      const far = event.shiftKey ? 10 : 1;
      const row = clamp(Math.floor(view.cursor / view.cols) + far * arrow[0], 0, view.rows - 1);
      view.cursor = row * view.cols + clamp((view.cursor % view.cols) + far * arrow[1], 0, view.cols - 1);
    } else if (actions.mode() === "paint") {
      actions.stroke([view.cursor], true);
    } else {
      actions.tap(view.cursor);
    }
    event.preventDefault();
    if (view.cursor >= 0) view.reveal(view.cursor);
    actions.point(view.cursor);
  });
  canvas.addEventListener("blur", () => {
    view.cursor = -1;
    view.redraw();
  });
}
