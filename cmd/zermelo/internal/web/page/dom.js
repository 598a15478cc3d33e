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
 * Leaves text that is the same alone, so that it stays selected and is not read out again.
 * @param {Element} place
 * @param {string} text
 */
export function setText(place, text) {
  if (place.textContent !== text) place.textContent = text;
}

/**
 * @param {string} id
 * @param {string[]} lines
 */
export function setList(id, lines) {
  const list = element(id);
  const isSame = list.children.length === lines.length && lines.every((line, i) => list.children[i].textContent === line);
  if (!isSame) list.replaceChildren(...lines.map((line) => make("li", line)));
}

/**
 * @param {string} id
 * @param {string} [command]
 */
export function showCommand(id, command = "") {
  if (element(id).textContent === command) return;
  element(id).replaceChildren(...command.split(/( )/).map((word) => (word === " " ? word : make("span", word))));
}

/**
 * A button that is off in this way keeps the focus.
 * @param {string} id
 * @param {unknown} isOn
 */
export function enable(id, isOn) {
  button(id).ariaDisabled = String(!isOn);
}

/** @param {Record<string, (event: MouseEvent) => unknown>} clicks By the id of a button. */
export function onClicks(clicks) {
  for (const [id, click] of Object.entries(clicks)) {
    button(id).addEventListener("click", (event) => button(id).ariaDisabled !== "true" && click(event));
  }
}

/**
 * The second half of a double click would land on a position that the user has not seen.
 * @param {MouseEvent} event
 */
export const isRepeat = (event) => event.detail > 1;

/**
 * Dims an element that shows an old answer.
 * @param {string} id
 * @param {boolean} isStale
 */
export const markStale = (id, isStale) => element(id).toggleAttribute("data-stale", isStale);

/** @param {string[]} colours Each as #rrggbb. Returns them as the pixels of an ImageData. */
export function pixelsOf(colours) {
  const bytes = colours.flatMap((hex) => [...[1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16)), 255]);
  return new Uint32Array(Uint8Array.from(bytes).buffer);
}

/** @type {(value: number, least: number, most: number) => number} The most wins, if it is below the least. */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/**
 * @param {Blob} content
 * @param {string} name
 */
export function download(content, name) {
  const href = URL.createObjectURL(content);
  Object.assign(make("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
