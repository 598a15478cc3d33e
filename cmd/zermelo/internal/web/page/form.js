// A game's form is its whole state. The same fields go to the server and, where
// they differ from the defaults, into the address.

import { make, typed } from "./dom.js";

/** @typedef {HTMLInputElement | HTMLSelectElement} Control */

/** An address without one is of version 1; see address.js. */
const ADDRESS_VERSION = "2";

export class Form {
  /** @param {string} id */
  constructor(id) {
    this.element = typed(id, HTMLFormElement);
    this.element.addEventListener("submit", (event) => event.preventDefault());
    /** @type {Control[]} */
    this.controls = [...this.element.querySelectorAll("input"), ...this.element.querySelectorAll("select")].filter((c) => c.name);
    this.defaults = this.values();
    /** @type {Map<string, AbortController>} The questions that are under way. */
    this.asking = new Map();
    /** @type {Map<string, {field: string, message: string}>} Those that failed. */
    this.problems = new Map();
    this.savedAt = 0;
    this.saveTimer = 0;
  }

  values() {
    /** @type {Record<string, string>} */
    const values = {};
    for (const control of this.controls) {
      if (!("checked" in control) || !["radio", "checkbox"].includes(control.type)) values[control.name] = control.value;
      else if (control.type === "checkbox") values[control.name] = control.checked ? "1" : "";
      else if (control.checked) values[control.name] = control.value;
    }
    return values;
  }

  /** @param {Record<string, string>} values */
  set(values) {
    for (const control of this.controls) {
      const value = values[control.name];
      if (value === undefined) continue;
      if ("checked" in control && control.type === "checkbox") control.checked = value === "1";
      else if ("checked" in control && control.type === "radio") control.checked = control.value === value;
      else control.value = value;
    }
    this.showRelevant();
  }

  /** Shows what is marked data-if="name=one,other" only while the field has such a value. */
  showRelevant() {
    const values = this.values();
    for (const part of this.element.querySelectorAll("[data-if]")) {
      const [name, wanted] = (part.getAttribute("data-if") ?? "").split("=");
      part.toggleAttribute("hidden", !wanted.split(",").includes(values[name]));
    }
  }

  /** @param {(name: string) => void} listener Called with each field that the user changes. */
  onInput(listener) {
    this.element.addEventListener("input", ({ target }) => {
      const control = this.controls.find((c) => c === target);
      if (!control) return;
      this.showRelevant();
      listener(control.name);
    });
  }

  /** Puts the state into the address. Browsers ignore a page that does so too often. */
  save() {
    clearTimeout(this.saveTimer);
    if (this.element.hidden) return;
    if (Date.now() - this.savedAt < 350) {
      this.saveTimer = setTimeout(() => this.save(), 350 - (Date.now() - this.savedAt));
      return;
    }
    this.savedAt = Date.now();
    const changed = Object.entries(this.values()).filter(([name, value]) => value !== this.defaults[name]);
    history.replaceState(null, "", `#${new URLSearchParams([["game", this.element.id], ["v", ADDRESS_VERSION], ...changed])}`);
  }

  /**
   * Asks the server, and drops the last question of the same kind. Shows an error
   * at its field.
   * @template T
   * @param {string} question
   * @param {(response: Response) => Promise<T>} read
   * @param {Record<string, string> | Blob} more Other fields, or a file to send in their place.
   * @returns {Promise<T | undefined>} Nothing after an error, or if it was dropped.
   */
  async ask(question, read, more = {}) {
    const kind = question.split("?")[0];
    this.drop(kind);
    const controller = new AbortController();
    this.asking.set(kind, controller);
    this.element.ariaBusy = "true";
    let answer, problem;
    try {
      const body = more instanceof Blob ? more : new URLSearchParams({ ...this.values(), ...more });
      const response = await fetch(`api/${question}`, { method: "POST", body, signal: controller.signal });
      if (response.ok) answer = await read(response);
      else problem = await response.json();
    } catch {
      problem = { field: "", message: "The server does not answer. Is “zermelo serve” still running?" };
    }
    if (controller.signal.aborted) return undefined;
    this.drop(kind);
    if (problem) this.problems.set(kind, problem);
    else this.problems.delete(kind);
    this.showProblems();
    return answer;
  }

  /** @param {string} kind */
  drop(kind) {
    this.asking.get(kind)?.abort();
    this.asking.delete(kind);
    this.element.ariaBusy = String(this.asking.size > 0);
  }

  /** @param {...string} kinds Questions whose answers and errors no longer matter. */
  forget(...kinds) {
    for (const kind of kinds) {
      this.drop(kind);
      this.problems.delete(kind);
    }
    this.showProblems();
  }

  showProblems() {
    for (const old of this.element.querySelectorAll("label > .error")) old.remove();
    for (const place of this.element.querySelectorAll("[data-error]")) place.textContent = "";
    for (const control of this.controls) control.ariaInvalid = null;
    for (const { field, message } of this.problems.values()) {
      const control = this.controls.find((c) => c.name === field && c.type !== "hidden");
      if (!control) {
        const place = this.element.querySelector(`[data-error="${CSS.escape(field)}"]`) ?? this.element.querySelector("[data-error]");
        if (place) place.textContent = message;
      } else if (!control.ariaInvalid) {
        control.ariaInvalid = "true";
        control.closest("label")?.append(Object.assign(make("span", message), { className: "error", role: "alert" }));
      }
    }
  }
}

/** @param {Response} response */
export const json = (response) => response.json();

/**
 * Reads JSON with each whole number as a string, since piles and turns may be above 2^53.
 * @param {Response} response
 */
export async function exactJson(response) {
  const stringOrNumber = /"(?:[^"\\]|\\.)*"|-?\d+/g;
  return JSON.parse((await response.text()).replace(stringOrNumber, (token) => (token.startsWith('"') ? token : `"${token}"`)));
}
