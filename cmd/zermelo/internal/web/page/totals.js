// The totals of the power boards over a set of s, with their table.

import { Choices } from "./choices.js";
import { element, grouped, make, setText, showCommand } from "./dom.js";
import { exactJson, pick, Question } from "./question.js";

/** @typedef {{a: string, b: string, holes: string}} Counts */
/** @typedef {Counts & {boards: string, each: (Counts & {s: string})[], command: string}} Summed */

export class Totals {
  /**
   * @param {import("./form.js").Form} form
   * @param {(fields: import("./address.js").Fields) => void} load
   */
  constructor(form, load) {
    this.form = form;
    /** @type {Question<Summed>} */
    this.question = new Question("totals", exactJson);
    /** @type {Choices<Summed["each"][0]>} */
    this.table = new Choices("totals-rows", ({ s }) => load({ s }));
  }

  show() {
    const { fields } = this.form, { question } = this;
    if (fields.kind === "power" && fields.totals) question.want(pick(fields, "size p q steps lattice wrap"));
    else question.rest();
    const summed = question.shown;
    const boards = summed && `${grouped(summed.boards)} board${summed.boards === "1" ? "" : "s"}`;
    setText(element("totals-sum"), summed ? `Over ${boards}, Alice wins from ${grouped(summed.a)} squares and Bob from ${grouped(summed.b)}.` : "–");
    element("totals-note").hidden = !(fields.flips || fields.dug || fields.filled);
    /** @param {{s: string}} row */
    const isOnShow = ({ s }) => s === fields.s;
    this.table.show(summed?.each, ({ s, a, b, holes }) => make("button", ...[s, a, b, holes].map((n) => make("span", grouped(n)))), isOnShow);
    this.table.mark(isOnShow);
    showCommand("totals-command", summed?.command ?? question.call.problem?.command);
  }
}
