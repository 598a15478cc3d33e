// The pile games' tab: rules, play against the solver, and the chart.

import { Chart } from "./chart.js";
import { button, element, grouped, make, showCommand, typed } from "./dom.js";
import { Form, json } from "./form.js";

/** @typedef {{wins: boolean, turns: string}} Verdict For the player to move. */
/** @typedef {{code: string, pile: number, take: string, leaves: string[], verdict: Verdict | null}} Move */
/**
 * @typedef {object} Position
 * @property {string[]} piles
 * @property {Verdict} verdict
 * @property {Move | null} best
 * @property {Move[]} ratings
 * @property {boolean} more Whether there are other moves than those rated.
 * @property {Move[]} played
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

/** @param {string} turns */
const inTurns = (turns) => (turns === "" ? "" : ` in ${grouped(turns)} turn${turns === "1" ? "" : "s"}`);

/** @param {Move} move */
function describe({ pile, take, leaves }) {
  const which = position && position.piles.length > 1 ? ` from pile ${pile}` : "";
  return `${grouped(take)}${which}, leave ${leaves.map(grouped).join(" and ")}`;
}

/** @param {Verdict} verdict */
const rating = ({ wins, turns }) => `${wins ? "▲ wins" : "▼ loses"}${inTurns(turns)}`;

/** @param {number} turn From 0. */
const isYours = (turn) => (turn % 2 === 1) === (form.values().you === "second");

/** @param {string[]} moves */
async function play(moves) {
  /** @type {Position | undefined} */
  const answer = await form.ask("pile", json, { moves: moves.join(" ") });
  if (answer) form.set({ moves: answer.played.map((move) => move.code).join(" ") });
  // A move that was refused leaves the game as it stood.
  if (answer || (form.problems.has("pile") && form.problems.get("pile")?.field !== "move")) show(answer);
  form.save();
}

const playedCodes = () => position?.played.map((move) => move.code) ?? [];

/** @param {string} code */
const move = (code) => play([...playedCodes(), code]);

/** @param {Position | undefined} now */
function show(now) {
  position = now;
  const { piles, played, ratings } = now ?? { piles: [], played: [], ratings: [] };
  let status = "";
  if (now?.best) {
    status = `Your move. With best play ${now.verdict.wins ? "you win" : "the solver wins"}${inTurns(now.verdict.turns)}.`;
  } else if (now) {
    const yours = isYours(played.length);
    status = `${yours ? "You" : "The solver"} cannot move. ${yours === now.verdict.wins ? "You win!" : "The solver wins."}`;
  }
  element("pile-status").textContent = status;
  element("piles-now").replaceChildren(...piles.map((pile) => make("li", grouped(pile))));
  element("ratings").replaceChildren(...ratings.map((option) => {
    const best = option.code === now?.best?.code && option.verdict?.wins;
    const choice = make("button", `Take ${describe(option)}`, make("small", `${option.verdict ? rating(option.verdict) : ""}${best ? " · best" : ""}`));
    choice.addEventListener("click", () => void move(option.code));
    return Object.assign(choice, { type: "button", className: `${option.verdict?.wins ? "wins" : ""} ${best ? "best" : ""}` });
  }));
  const longest = Math.max(...ratings.map((option) => describe(option).length), 0);
  element("ratings").style.setProperty("--width", `${Math.max(longest + 4, 16)}ch`);
  element("own-move").hidden = !now?.more;
  element("history").hidden = played.length === 0;
  element("played").replaceChildren(...played.map((past, turn) =>
    make("li", `${isYours(turn) ? "You" : "Solver"}: take ${describe(past)}${past.verdict ? ` — ${rating(past.verdict)}` : ""}`)).reverse());
  showCommand("pile-command", now?.command ?? "");
  button("pile-best").disabled = !now?.best;
  button("pile-undo").disabled = button("pile-new").disabled = !played.some((_, turn) => isYours(turn));
  chart.marked = piles.length === 1 ? piles[0] : "";
  chart.redraw();
}

async function drawChart() {
  const bars = await form.ask("chart", json);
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
  "pile-best": () => position?.best && move(position.best.code),
  "pile-new": () => play([]),
  "pile-undo": () => play(playedCodes().slice(0, playedCodes().findLastIndex((_, turn) => isYours(turn)))),
  "own-play": () => move([typedIn("own-pile"), typedIn("own-take"), form.values().rules === "octal" ? typedIn("own-split") : "0"].join(":")),
};
for (const [id, click] of Object.entries(clicks)) button(id).addEventListener("click", click);
