// A list to choose from. It is one tab stop, and keeps the focus when its items change.

import { element, isRepeat } from "./dom.js";

/** @template T */
export class Choices {
  /**
   * @param {string} id
   * @param {(item: T) => void} choose
   */
  constructor(id, choose) {
    this.list = element(id);
    this.choose = choose;
    /** @type {T[] | undefined} */
    this.items = undefined;
    this.active = 0;
    this.list.addEventListener("click", (event) => {
      const index = this.options().findIndex((option) => event.target instanceof Node && option.contains(event.target));
      this.list.focus({ preventScroll: true });
      if (!this.items || index < 0 || isRepeat(event)) return;
      this.activate(index);
      choose(this.items[index]);
    });
    this.list.addEventListener("keydown", (event) => this.press(event));
  }

  options() {
    return /** @type {HTMLElement[]} */ ([...this.list.children]);
  }

  /**
   * Does nothing if these are the items on show.
   * @param {T[] | undefined} items
   * @param {(item: T) => HTMLElement} draw
   * @param {(item: T) => unknown} isForemost That item is scrolled to, and the keys begin there.
   */
  show(items, draw, isForemost) {
    if (items === this.items) return;
    this.items = items;
    const options = (items ?? []).map((item, i) => Object.assign(draw(item), { type: "button", role: "option", tabIndex: -1, id: `${this.list.id}-${i}` }));
    this.list.replaceChildren(...options);
    this.activate(items?.findIndex(isForemost) ?? 0);
    const { offsetTop = 0, offsetHeight = 0 } = options[this.active] ?? {};
    this.list.scrollTop = offsetTop + offsetHeight > this.list.clientHeight ? offsetTop - this.list.clientHeight / 3 : 0;
  }

  /** @param {(item: T) => boolean} isCurrent */
  mark(isCurrent) {
    const current = this.items?.findIndex(isCurrent);
    this.options().forEach((option, i) => option.classList.toggle("current", i === current));
  }

  /** @param {number} index */
  activate(index) {
    const options = this.options();
    options[this.active]?.removeAttribute("aria-selected");
    this.active = Math.max(Math.min(index, options.length - 1), 0);
    options[this.active]?.setAttribute("aria-selected", "true");
    this.list.setAttribute("aria-activedescendant", options[this.active]?.id ?? "");
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const options = this.options();
    if (!this.items || options.length === 0 || event.ctrlKey || event.metaKey || event.altKey) return;
    const row = options.filter((option) => option.offsetTop === options[0].offsetTop).length;
    /** @type {Record<string, number>} */
    const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -row, ArrowDown: row, Home: -options.length, End: options.length };
    if (event.key in steps) {
      this.activate(this.active + steps[event.key]);
      options[this.active].scrollIntoView({ block: "nearest" });
    } else if (event.key !== "Enter" && event.key !== " ") {
      return;
    } else if (!event.repeat) {
      this.choose(this.items[this.active]);
    }
    event.preventDefault();
  }
}
