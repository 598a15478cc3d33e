// Small helpers for the document. Text only ever enters it as text.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function typed(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} named ${id}`);
  return found;
}

/** @param {string} id */
export const element = (id) => typed(id, HTMLElement);

/** @param {string} id */
export const button = (id) => typed(id, HTMLButtonElement);

/**
 * @param {string} tag
 * @param {...(string | Node)} children
 */
export function make(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/**
 * Groups the digits of a whole number, exactly.
 * @param {string | number | bigint} number
 */
export const grouped = (number) => BigInt(number).toLocaleString("en");

/** @param {string} name A colour in the style sheet. */
export const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

/**
 * Returns a function that asks for a canvas to be drawn at the next frame, in
 * CSS pixels. It is also drawn when its size or the colour scheme changes.
 * @param {HTMLCanvasElement} canvas
 * @param {(context: CanvasRenderingContext2D, width: number, height: number) => void} draw
 */
export function painter(canvas, draw) {
  let waiting = false;
  const redraw = () => {
    if (waiting) return;
    waiting = true;
    requestAnimationFrame(() => {
      waiting = false;
      const context = canvas.getContext("2d");
      if (!context || canvas.clientWidth === 0) return;
      canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
      canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
      context.scale(devicePixelRatio, devicePixelRatio);
      draw(context, canvas.clientWidth, canvas.clientHeight);
    });
  };
  new ResizeObserver(redraw).observe(canvas);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
  return redraw;
}

/**
 * @param {string} id
 * @param {string} command
 */
export function showCommand(id, command) {
  element(id).replaceChildren(...command.split(/( )/).map((word) => (word === " " ? word : make("span", word))));
}
