// Ties a tab's controls to its fields, and shows each problem at the field that it names.
//
// A control with data-local is no part of the state. One with data-view changes only how things look.

import { make, setText, typed } from "./dom.js";
import { amend, endStep, fieldsOf } from "./state.js";

/** @typedef {import("./address.js").Fields} Fields */
/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

/**
 * @typedef {object} Tab
 * @property {Form} form
 * @property {Fields} opening What a first visit shows, besides the defaults.
 * @property {() => void} show Asks what the fields call for, and shows what is known.
 * @property {import("./question.js").Question<any>[]} questions
 * @property {import("./question.js").Call<any>[]} errands Calls that the next step makes pointless.
 * @property {import("./question.js").Call<any>[]} [lasting] Calls that it does not.
 * @property {() => boolean} [isBusy] Whether a change is on its way to the state.
 */

/** @param {Control} control */
function valueOf(control) {
  if ("checked" in control && control.type === "checkbox") return control.checked ? "1" : "";
  return control.value;
}

export class Form {
  /**
   * @param {string} id The tab's name.
   * @param {Fields} unseen The defaults of the fields that no control holds.
   * @param {(name: string, value: string) => void} edit Called for each field that the user changes.
   */
  constructor(id, unseen, edit) {
    this.element = typed(id, HTMLFormElement);
    this.controls = /** @type {Control[]} */ ([...this.element.querySelectorAll("[name]")]);
    this.bound = this.controls.filter((control) => !control.hasAttribute("data-local"));
    const chosen = this.bound.filter((control) => control.type !== "radio" || control.matches(":checked"));
    this.defaults = { ...Object.fromEntries(chosen.map((control) => [control.name, valueOf(control)])), ...unseen };
    this.element.addEventListener("submit", (event) => event.preventDefault());
    this.element.addEventListener("change", endStep);
    for (const control of this.bound) {
      control.addEventListener("input", () => {
        if (control.hasAttribute("data-view")) amend({ [control.name]: valueOf(control) });
        else edit(control.name, valueOf(control));
      });
    }
  }

  get fields() {
    return fieldsOf(this.element.id);
  }

  show() {
    for (const control of this.bound) {
      const value = this.fields[control.name];
      if ("checked" in control && control.type === "checkbox") control.checked = value === "1";
      else if ("checked" in control && control.type === "radio") control.checked = control.value === value;
      else if (control.value !== value) control.value = value;
    }
    // What is marked data-if="name=one,other" shows only while the field has such a value.
    for (const part of this.element.querySelectorAll("[data-if]")) {
      const [name, wanted] = (part.getAttribute("data-if") ?? "").split("=");
      part.toggleAttribute("hidden", !wanted.split(",").includes(this.fields[name]));
    }
  }

  /**
   * Returns the control that the user can mend a field in.
   * @param {string} field
   */
  control(field) {
    return this.controls.find((control) => control.name === field && !control.closest("[hidden]"));
  }

  /** @param {import("./question.js").Problem[]} problems */
  showProblems(problems) {
    for (const control of this.controls) {
      const label = control.closest("label");
      const message = problems.find(({ field }) => field === control.name)?.message ?? "";
      control.ariaInvalid = message ? "true" : null;
      if (message && !label?.querySelector(".error")) label?.append(Object.assign(make("span"), { className: "error", role: "alert" }));
      const place = label?.querySelector(".error");
      if (place) setText(place, message);
    }
    for (const place of this.element.querySelectorAll("[data-error]")) {
      setText(place, problems.find(({ field }) => field === place.getAttribute("data-error"))?.message ?? "");
    }
  }
}
