// The pile games' tab: rules, play against the solver, and the chart.

import { Chart } from "./chart.js";
import { element, grouped, setList, setText, typed } from "./dom.js";
import { Form } from "./form.js";
import { Match } from "./match.js";
import { exactJson, pick, Question } from "./question.js";
import { addressRemark, change } from "./state.js";

/** @typedef {import("./match.js").Standing & {piles: string[]}} Position */
/** @typedef {import("./match.js").Value & {pile: string, take: string, leave: string, split?: string[]}} Move As in the command's JSON. */

const RULES = "rules take leave take2 leave2 octal misere";
const ONE_RULE = { rules: "impartial", leave: "", misere: "" };

/** @type {Record<string, Record<string, string>>} */
const KNOWN = {
  "Prime/composite": { rules: "partisan", take: "1..58", leave: "prime", take2: "1..58", leave2: "composite", misere: "", piles: "526" },
  Nim: { ...ONE_RULE, take: "any", piles: "3 5 7" },
  "Twenty-one: the last stone loses": { ...ONE_RULE, take: "1..3", misere: "1", piles: "21" },
  "Take a square": { ...ONE_RULE, take: "square", piles: "200" },
  "Take a prime": { ...ONE_RULE, take: "prime", piles: "120" },
  Kayles: { rules: "octal", octal: "0.77", misere: "", piles: "20" },
  "Dawson’s Kayles": { rules: "octal", octal: "0.07", misere: "", piles: "30" },
};

const form = new Form("pile", { moves: "" }, (name, value) => {
  const keepsGame = ["you", "from", "to"].includes(name);
  change("pile", keepsGame ? { [name]: value } : { [name]: value, moves: "" }, { cause: name });
});

const known = typed("known", HTMLSelectElement);
known.append(...Object.keys(KNOWN).map((name) => new Option(name)), Object.assign(new Option("Your own rules", ""), { disabled: true }));
known.addEventListener("change", () => change("pile", { from: "", to: "", moves: "", ...KNOWN[known.value] }));

/** @param {Move} move */
const codeOf = ({ pile, take, split }) => `${pile}:${take}:${split?.[1] ?? 0}`;

/**
 * @param {Response} response
 * @returns {Promise<Position>}
 */
async function readPosition(response) {
  const now = await exactJson(response);
  /** @param {Move} move */
  const describe = (move) => {
    const which = now.piles.length > 1 ? ` from pile ${move.pile}` : "";
    const text = `Take ${grouped(move.take)}${which}, leave ${(move.split ?? [move.leave]).map(grouped).join(" and ")}`;
    return { ...move, text, code: codeOf(move), best: now.move !== null && codeOf(move) === codeOf(now.move) };
  };
  return { ...now, moves: now.moves.map(describe), played: now.played.map(describe) };
}

/** @param {string} id */
const typedIn = (id) => typed(id, HTMLInputElement).value.replace(/\s/g, "");

const match = new Match(form, {
  read: readPosition,
  subject: () => pick(form.fields, `${RULES} piles`),
  separator: " ",
  moves: "ratings",
  typed: () => [typedIn("own-pile"), typedIn("own-take"), form.fields.rules === "octal" ? typedIn("own-split") : "0"].join(":"),
  ending: (player) => `${player} cannot move.`,
});

/** @type {Question<import("./chart.js").Bars>} */
const charting = new Question("chart", exactJson);
const chart = new Chart("chart", (piles) => change("pile", { piles, moves: "" }));

function show() {
  const { fields } = form;
  match.ask();
  charting.want(pick(fields, `${RULES} piles from to`));
  match.show(true);
  const piles = match.question.kept?.piles ?? [];
  setList("piles-now", piles.map(grouped));
  chart.show(charting.shown, piles.length === 1 ? piles[0] : "");
  /** @param {string} name */
  const isChosen = (name) => Object.entries(KNOWN[name]).every(([field, value]) => field === "piles" || fields[field] === value);
  known.value = Object.keys(KNOWN).find(isChosen) ?? "";
  setText(element("ending"), fields.misere ? "wins" : "loses");
  setText(element("piles-note"), addressRemark());
}

/** @type {import("./form.js").Tab} */
export const piles = { form, opening: {}, show, questions: [match.question, charting], errands: [match.attempt] };
