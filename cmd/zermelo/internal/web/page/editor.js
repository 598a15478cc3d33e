// The box for a rule file, with its line numbers.

import { element, make, typed } from "./dom.js";

export class Editor {
  /**
   * @param {(source: string) => void} edit
   * @param {() => void} run
   */
  constructor(edit, run) {
    this.box = typed("source", HTMLTextAreaElement);
    this.gutter = element("lines");
    this.source = ""; // as the state has it; the box has only one kind of line end
    this.faulty = 0;
    this.box.addEventListener("input", () => {
      this.source = this.box.value;
      edit(this.source);
    });
    this.box.addEventListener("scroll", () => (this.gutter.scrollTop = this.box.scrollTop));
    this.box.addEventListener("keydown", (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && run());
  }

  /**
   * @param {string} source
   * @param {number} faulty A line from 1, or 0.
   */
  show(source, faulty) {
    if (source !== this.source) this.box.value = this.source = source;
    const count = this.box.value.split("\n").length;
    if (count === this.gutter.children.length && faulty === this.faulty) return;
    const lines = Array.from({ length: count }, (_, i) => make(i + 1 === faulty ? "mark" : "span", String(i + 1)));
    this.gutter.replaceChildren(...lines);
    if (lines[faulty - 1]) this.box.scrollTop = lines[faulty - 1].offsetTop - this.box.clientHeight / 2;
    this.gutter.scrollTop = this.box.scrollTop;
    this.faulty = faulty;
  }
}
