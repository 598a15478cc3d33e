// The path game's tab: making boards, and opening and saving them.

import { Brush } from "./brush.js";
import { download, element, enable, grouped, markStale, onClicks, setText, showCommand, typed } from "./dom.js";
import { Form } from "./form.js";
import { listen } from "./gestures.js";
import { fromBase64, pack, unpack } from "./painting.js";
import { PathGame } from "./path.js";
import { Call, json, pick, Question } from "./question.js";
import { change, refresh } from "./state.js";
import { Totals } from "./totals.js";
import { View } from "./view.js";

/** @typedef {import("./address.js").Fields} Fields */

/**
 * @typedef {object} Solved
 * @property {number} rows
 * @property {number} cols
 * @property {number} a
 * @property {number} b
 * @property {number} holes
 * @property {string} command
 * @property {boolean} is_first Whether s can step no lower.
 * @property {boolean} is_last
 * @property {Uint8Array} cells
 * @property {import("./painting.js").Bits} dug
 * @property {import("./painting.js").Bits} filled
 */

/** @typedef {{size: string, holes: string, remarks: string}} Opened */

/** The fields that make a board, and those of its painting. */
const RECIPE = "kind size p q s rate seed lattice wrap holes flips", PAINTING = "dug filled";
const UNPAINTED = { flips: "", dug: "", filled: "" };

/** @type {Record<string, string>} */
const HELP = {
  paint: "Click or drag to make holes, or to fill them. Scroll or pinch to zoom. Keys: arrows move, Space paints, + and − zoom.",
  pan: "Drag to pan. Scroll or pinch to zoom. Keys: arrows move, + and − zoom.",
  play: "Click a square to start there, and then a circle to move. Keys: arrows move, Space chooses.",
};

const form = new Form("board", { holes: "", ...UNPAINTED, path: "" }, (name, value) => {
  const endsGame = RECIPE.split(" ").includes(name);
  change("board", endsGame ? { [name]: value, path: "" } : { [name]: value }, { cause: name });
});
const wholeBoard = () => pick(form.fields, `${RECIPE} ${PAINTING}`);

/** @param {Fields} fields That make another board. */
const load = (fields) => change("board", { ...fields, path: "" });

/**
 * @param {Response} response
 * @param {URLSearchParams | Blob} body
 * @returns {Promise<Solved>}
 */
async function readBoard(response, body) {
  const bytes = new Uint8Array(await response.arrayBuffer()), end = bytes.indexOf(10);
  const head = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  /** @param {string} name */
  const layer = (name) => unpack(body instanceof Blob ? "" : (body.get(name) ?? ""), head);
  return { ...head, cells: bytes.subarray(end + 1), dug: await layer("dug"), filled: await layer("filled") };
}

/**
 * @param {Response} response
 * @returns {Promise<Opened>}
 */
async function readOpened(response) {
  const board = await response.json();
  return { size: `${board.rows}x${board.cols}`, holes: await pack(fromBase64(board.holes), board), remarks: board.remarks };
}

const view = new View(typed("squares", HTMLCanvasElement));
const solving = new Question("board", readBoard);
const brush = new Brush(view, solving);
const game = new PathGame(view, form, wholeBoard);
const totals = new Totals(form, load);
const opening = new Call(readOpened);
const saving = new Call((response) => response.blob());
/** @type {Call<string>} */
const stepping = new Call(json);

const file = typed("file", HTMLInputElement);
const holeMark = typed("hole", HTMLInputElement);

let pointed = -1; // a square
let steps = 0; // through the values of s, that have been asked for and not yet taken
let opened = { holes: "", note: "" };

function show() {
  const { fields } = form;
  solving.want(pick(fields, RECIPE), { ...pick(fields, `${PAINTING} steps`), mates: fields.matching });
  brush.show(fields);
  const solved = solving.shown;
  Object.assign(view, { showHints: fields.hints === "1", showMates: fields.matching === "1" });
  view.canvas.dataset.mode = fields.mode;
  game.show(solving.kept !== undefined);
  totals.show();
  view.redraw();

  markStale("squares", !solved && !(solving.kept && solving.call.isWaiting && brush.isAhead));
  for (const name of /** @type {const} */ (["a", "b", "holes"])) setText(element(`count-${name}`), solved ? grouped(solved[name]) : "–");
  showPointed();
  showHelp();
  enable("s-previous", !solving.answer?.is_first);
  enable("s-next", !solving.answer?.is_last);
  enable("clear", fields.flips || fields.dug || fields.filled);
  for (const id of ["save-text", "save-png"]) enable(id, solved);
  const hasFile = fields.kind === "drawn" && fields.holes !== "";
  element("close").hidden = !hasFile;
  setText(element("file-note"), fields.kind === "drawn" && fields.holes === opened.holes ? opened.note : "");
  if (opening.problem?.field === "hole") element("hole-field").hidden = false;

  const command = game.command() ?? solved?.command ?? solving.call.problem?.command ?? "";
  showCommand("board-command", command);
  element("save-first").hidden = !command.includes("board.txt");
}

function showPointed() {
  const isKnown = pointed >= 0 && pointed < view.cells.length && solving.shown !== undefined;
  setText(element("cursor"), isKnown ? `${view.nameOf(pointed)}: ${["hole", "A", "B", "open"][view.label(pointed)]}` : "");
}

function showHelp() {
  let hidden = view.showMates && !view.matesVisible() ? " Zoom in to see the matching." : "";
  if (view.rows > 0 && view.scale < 2) hidden = " At this size yellow and blue blend into green: zoom in to see the squares.";
  setText(element("keys"), (HELP[form.fields.mode] ?? "") + hidden);
}

function openFile() {
  const chosen = file.files?.[0];
  if (!chosen) return;
  void opening.send(`read?${new URLSearchParams({ hole: holeMark.value })}`, chosen, ({ size, holes, remarks }) => {
    opened = { holes, note: remarks && `In ${chosen.name}: ${remarks}.` };
    load({ kind: "drawn", size, holes, ...UNPAINTED });
  });
}

/** @param {string} format */
function save(format) {
  void saving.send("save", new URLSearchParams({ ...wholeBoard(), format }), (blob) => download(blob, `board.${format}`));
}

/** @param {number} count Is added to the steps that are under way, so that no click is lost. */
function step(count) {
  steps = stepping.isWaiting ? steps + count : count;
  const fields = { ...pick(form.fields, "s steps"), on: String(Math.max(steps, 0)), back: String(Math.max(-steps, 0)) };
  void stepping.send("step", new URLSearchParams(fields), (s) => load({ s }));
}

listen(view, {
  mode: () => form.fields.mode,
  stroke: (squares, first) => void brush.paint(squares, first),
  tap: (square) => solving.answer && game.tap(square),
  point(square) {
    pointed = square;
    showPointed();
  },
});
view.onZoom = showHelp;

holeMark.addEventListener("input", openFile);
file.addEventListener("change", () => {
  holeMark.value = "";
  element("hole-field").hidden = true;
  openFile();
  refresh();
});

onClicks({
  "zoom-in": () => view.zoom(1.6),
  "zoom-out": () => view.zoom(1 / 1.6),
  "zoom-fit": () => view.zoom(0),
  "s-previous": () => step(-1),
  "s-next": () => step(1),
  bonus: () => load({ kind: "power", size: "1557", p: "419", q: "211", s: "23", steps: "prime and ..499", lattice: "square", wrap: "", mode: "pan", totals: "1", ...UNPAINTED }),
  clear: () => load(UNPAINTED),
  close: () => load({ holes: "" }),
  open: () => Object.assign(file, { value: "" }).click(),
  "save-text": () => save("txt"),
  "save-png": () => save("png"),
});

/** @type {import("./form.js").Tab} */
export const boards = {
  form,
  opening: { kind: "random" },
  show,
  questions: [solving, game.question, totals.question],
  errands: [opening, stepping],
  lasting: [saving],
  isBusy: () => brush.isPacking,
};
