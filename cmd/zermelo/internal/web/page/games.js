// The tab for rule files: the rules, play against the solver, and the picture.

import { download, element, grouped, onClicks, setList, setText, showCommand, typed } from "./dom.js";
import { Editor } from "./editor.js";
import { Form } from "./form.js";
import { inRows, Match, signed } from "./match.js";
import { Picture } from "./picture.js";
import { exactJson, json, pick, Question } from "./question.js";
import { change, endStep, mayRun } from "./state.js";

/**
 * @typedef {object} Details
 * @property {string} name Of the position.
 * @property {string} show
 * @property {string} [grundy]
 * @property {string} [lead] The first player's so far.
 * @property {{turn: string, better: string, drawn: boolean}[]} mistakes
 * @property {string} start
 * @property {Record<string, string>} params
 * @property {string[]} [pair] The position, if it is two numbers.
 * @property {boolean} has_pairs Whether the start is.
 * @property {string[]} printed
 */

/** @typedef {import("./match.js").Standing & Details} Position */

const SUBJECT = "name source set start misere bound";

/** A start or a move may be any expression. These are only numbers. */
const PLAIN = /^[\d\s,;()[\]+>-]*$/;

/** Rules are a program, and anyone can write an address. So only a built-in game runs unasked. */
function runs() {
  const { name, start, moves } = form.fields;
  return mayRun() || (name !== "" && PLAIN.test(start + moves));
}

/**
 * What the user does to rules that run leaves them running.
 * @param {import("./address.js").Fields} fields
 * @param {string} [cause]
 */
const edit = (fields, cause) => change("game", fields, { cause, mayRun: runs() });

const form = new Form("game", { name: "wythoff", source: "", moves: "" }, (name, value) => {
  const keepsGame = ["you", "extent"].includes(name);
  edit(keepsGame ? { [name]: value } : { [name]: value, moves: "" }, name);
});

/**
 * @param {Response} response
 * @returns {Promise<Position>}
 */
async function readPosition(response) {
  const now = await exactJson(response);
  /** @param {{code: string}} move */
  const describe = (move) => ({ ...move, text: move.code.includes(" > ") ? move.code : `To ${move.code}` });
  return { ...now, moves: now.moves.map(describe), played: now.played.map(describe) };
}

const match = new Match(form, {
  read: readPosition,
  subject: () => pick(form.fields, SUBJECT),
  separator: "; ",
  moves: "game-moves",
  typed: () => typed("own-move", HTMLInputElement).value,
  play: (moves) => edit({ moves }),
  ending: () => "The game is over.",
});

/** @type {Question<Record<string, string>>} The built-in games' rules, by name. */
const listing = new Question("games", json);
/** @type {Question<import("./picture.js").Results>} */
const picturing = new Question("picture", json);
const picture = new Picture("picture", (first, second, extent) => edit({ start: `${first} ${second}`, moves: "", extent: String(extent) }));

function run() {
  endStep();
  change("game", {}, { mayRun: true });
  if (match.question.call.problem) match.question.call.retry();
}

const editor = new Editor((source) => change("game", { name: "", source, moves: "" }, { cause: "source", mayRun: false }), run);
onClicks({ run, "save-rules": () => download(new Blob([form.fields.source]), "rules.star") });

const builtIn = typed("built-in", HTMLSelectElement);
builtIn.addEventListener("change", () => {
  const name = builtIn.value;
  // Where the rules show their positions, two numbers are most likely two masks, whose picture means nothing.
  const hasPicture = listing.answer?.[name].includes("def show(") ? "" : "1";
  change("game", { name, source: "", set: "", start: "", misere: "", bound: "", moves: "", extent: "", picture: hasPicture }, { mayRun: false });
});

function show() {
  const { fields } = form;
  listing.want({});
  if (runs()) match.ask();
  else match.question.rest();
  match.show(fields.hints === "1", "These rules have not been run. Read them, and then choose Run.");
  showRules();
  showPosition(match.question.kept, fields.hints === "1");
  showReview(match.question.shown, fields.hints === "1");

  const hasPairs = match.question.kept?.has_pairs;
  element("picture-card").hidden = !hasPairs;
  if (hasPairs && fields.picture && runs()) picturing.want(pick(fields, `${SUBJECT} extent`));
  else picturing.rest();
  picture.show(picturing.shown, match.question.shown?.pair);
  showCommand("picture-command", picturing.shown?.command ?? picturing.call.problem?.command);
}

function showRules() {
  const { name, source } = form.fields, sources = listing.answer ?? {}, now = match.question.shown;
  if (builtIn.length === 1) builtIn.prepend(...Object.keys(sources).map((game) => new Option(game)));
  builtIn.value = name;
  editor.show(name ? (sources[name] ?? "") : source, match.question.call.problem?.line ?? 0);
  element("run").classList.toggle("primary", !runs());
  element("save-rules").hidden = name !== "";
  const params = Object.entries(now?.params ?? {}).map(([param, value]) => `${param}=${value}`);
  typed("set", HTMLInputElement).placeholder = params.join(" ") || "none";
  typed("start", HTMLInputElement).placeholder = now?.start ?? "the rules’ own";
  setText(element("printed"), now?.printed.join("\n") ?? "");
}

/**
 * @param {Position | undefined} now
 * @param {boolean} hints
 */
function showPosition(now, hints) {
  setList("game-name", now ? [now.name] : []);
  const shown = element("game-show"), text = now?.show ?? "";
  if (shown.textContent !== text) shown.replaceChildren(...(text ? inRows(text) : []));
  const facts = [];
  if (now?.lead !== undefined) facts.push(`The first player’s lead so far: ${signed(now.lead)}.`);
  if (hints && now?.score !== undefined && now.moves.length > 0) facts.push(`What you gain from here: ${signed(now.score)}.`);
  if (hints && now?.grundy !== undefined) facts.push(`Grundy value: ${grouped(now.grundy)}.`);
  setText(element("game-facts"), facts.join(" "));
}

/**
 * The review would give the game away, so it waits for the end or for hints.
 * @param {Position | undefined} now
 * @param {boolean} hints
 */
function showReview(now, hints) {
  const lines = now?.mistakes.map(({ turn, better, drawn }) => {
    const player = Number(turn) % 2 === 1 ? "first" : "second", played = now.played[Number(turn) - 1].code;
    return `Move ${turn}: the ${player} player threw the ${drawn ? "draw" : "win"} away with ${played}. ${better} ${drawn ? "draws" : "wins"}.`;
  }) ?? [];
  const isOver = now !== undefined && now.moves.length === 0 && now.played.length > 0;
  element("game-review").hidden = !isOver && !(hints && lines.length > 0);
  setList("game-mistakes", lines.length > 0 ? lines : ["Nobody threw a win or a draw away."]);
}

/** @type {import("./form.js").Tab} */
export const games = { form, opening: {}, show, questions: [match.question, picturing, listing], errands: [match.attempt] };
