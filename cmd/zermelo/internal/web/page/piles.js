// The pile games' tab: rules, play against the solver, and the chart.

import { Chart } from "./chart.js";
import { button, element, grouped, make, showCommand, typed } from "./dom.js";
import { exactJson, Form } from "./form.js";

// These are the command's own JSON, with numbers as strings.
/** @typedef {{winner: string, turns: string | null}} Outcome */
/** @typedef {{pile: string, take: string, leave: string, split?: string[]}} Move */
/**
 * @typedef {object} Position
 * @property {string[]} piles
 * @property {string} winner
 * @property {string | null} turns
 * @property {Move | null} move The best.
 * @property {(Move & Outcome)[]} moves
 * @property {boolean} more Whether there are other moves than those.
 * @property {(Move & Outcome)[]} played
 * @property {string} command
 */

export const form = new Form("pile");
/** @type {Record<string, string>} What a first visit shows, besides the defaults. */
export const opening = {};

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

const known = typed("known", HTMLSelectElement);
known.append(...Object.keys(KNOWN).map((name) => new Option(name)), Object.assign(new Option("Your own rules", ""), { disabled: true }));

const chart = new Chart(typed("chart", HTMLCanvasElement), element("chart-note"), (piles) => change({ piles }));

/** @type {Position | undefined} */
let position;

/** @param {Outcome} outcome */
const inTurns = ({ turns }) => (turns === null ? "" : ` in ${grouped(turns)} turn${turns === "1" ? "" : "s"}`);

/** @param {Move} move */
function describe({ pile, take, leave, split }) {
  const which = position && position.piles.length > 1 ? ` from pile ${pile}` : "";
  return `${grouped(take)}${which}, leave ${(split ?? [leave]).map(grouped).join(" and ")}`;
}

/**
 * Returns a move as the address holds it.
 * @param {Move} move
 */
const codeOf = ({ pile, take, split }) => `${pile}:${take}:${split?.[1] ?? 0}`;

/**
 * @param {Outcome} outcome
 * @param {number} turn From 0.
 */
const moverWins = ({ winner }, turn) => winner === (turn % 2 === 0 ? "first" : "second");

/**
 * @param {Outcome} outcome
 * @param {number} turn
 */
const rating = (outcome, turn) => `${moverWins(outcome, turn) ? "▲ wins" : "▼ loses"}${inTurns(outcome)}`;

/** @param {number} turn From 0. */
const isYours = (turn) => (turn % 2 === 1) === (form.values().you === "second");

/** @param {string[]} moves */
async function play(moves) {
  /** @type {Position | undefined} */
  const answer = await form.ask("pile", exactJson, { moves: moves.join(" ") });
  if (answer) form.set({ moves: answer.played.map(codeOf).join(" ") });
  // A move that was refused leaves the game as it stood.
  if (answer || (form.problems.has("pile") && form.problems.get("pile")?.field !== "move")) show(answer);
  form.save();
}

const playedCodes = () => position?.played.map(codeOf) ?? [];

/** @param {string} code */
const move = (code) => play([...playedCodes(), code]);

/** @param {Position | undefined} now */
function show(now) {
  position = now;
  const { piles, played, moves: ratings } = now ?? { piles: [], played: [], moves: [] };
  let status = "";
  if (now?.move) {
    status = `Your move. With best play ${moverWins(now, played.length) ? "you win" : "the solver wins"}${inTurns(now)}.`;
  } else if (now) {
    const yours = isYours(played.length);
    status = `${yours ? "You" : "The solver"} cannot move. ${yours === moverWins(now, played.length) ? "You win!" : "The solver wins."}`;
  }
  element("pile-status").textContent = status;
  element("piles-now").replaceChildren(...piles.map((pile) => make("li", grouped(pile))));
  element("ratings").replaceChildren(...ratings.map((option) => {
    const wins = moverWins(option, played.length);
    const best = wins && now?.move && codeOf(option) === codeOf(now.move);
    const choice = make("button", `Take ${describe(option)}`, make("small", `${rating(option, played.length)}${best ? " · best" : ""}`));
    choice.addEventListener("click", () => void move(codeOf(option)));
    return Object.assign(choice, { type: "button", className: `${wins ? "wins" : ""} ${best ? "best" : ""}` });
  }));
  const longest = Math.max(...ratings.map((option) => describe(option).length), 0);
  element("ratings").style.setProperty("--width", `${Math.max(longest + 4, 16)}ch`);
  element("own-move").hidden = !now?.more;
  element("history").hidden = played.length === 0;
  element("played").replaceChildren(...played.map((past, turn) =>
    make("li", `${isYours(turn) ? "You" : "Solver"}: take ${describe(past)} — ${rating(past, turn)}`)).reverse());
  showCommand("pile-command", now?.command ?? "");
  button("pile-best").disabled = !now?.move;
  button("pile-undo").disabled = button("pile-new").disabled = !played.some((_, turn) => isYours(turn));
  chart.marked = piles.length === 1 ? piles[0] : "";
  chart.redraw();
}

async function drawChart() {
  const bars = await form.ask("chart", exactJson);
  if (bars || form.problems.has("chart")) chart.show(bars);
}

/** Shows what the form holds. */
export function start() {
  const values = form.values();
  known.value = Object.keys(KNOWN).find((name) => Object.entries(KNOWN[name]).every(([field, value]) => field === "piles" || values[field] === value)) ?? "";
  element("ending").textContent = values.misere ? "wins" : "loses";
  void play(values.moves.split(" "));
  void drawChart();
}

/** @param {Record<string, string>} values Fields that make another game. */
function change(values) {
  form.set({ moves: "", ...values });
  element("piles-note").textContent = "";
  start();
}

form.onInput((name) => {
  if (name !== "from" && name !== "to") return change({});
  form.save();
  void drawChart();
});
known.addEventListener("change", () => change({ from: "", to: "", ...KNOWN[known.value] }));

/** @param {string} id */
const typedIn = (id) => typed(id, HTMLInputElement).value.replace(/\s/g, "");

/** @type {Record<string, () => unknown>} */
const clicks = {
  "pile-best": () => position?.move && move(codeOf(position.move)),
  "pile-new": () => play([]),
  "pile-undo": () => play(playedCodes().slice(0, playedCodes().findLastIndex((_, turn) => isYours(turn)))),
  "own-play": () => move([typedIn("own-pile"), typedIn("own-take"), form.values().rules === "octal" ? typedIn("own-split") : "0"].join(":")),
};
for (const [id, click] of Object.entries(clicks)) button(id).addEventListener("click", click);
