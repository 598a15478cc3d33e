// The path game's tab: making boards, painting on them, and playing.

import { button, element, grouped, make, showCommand, typed } from "./dom.js";
import { fromBase64, pack, unpack } from "./flips.js";
import { Form, json } from "./form.js";
import { listen } from "./gestures.js";
import { HOLE, PENDING, View } from "./view.js";

/**
 * @typedef {object} Solved
 * @property {number} rows
 * @property {number} cols
 * @property {number} a
 * @property {number} b
 * @property {number} holes
 * @property {boolean} mates Whether the cells hold the matching.
 * @property {string} command
 * @property {string} [previous] The value of s before this one, or "-1".
 * @property {string} [next]
 * @property {Uint8Array} cells
 */

export const form = new Form("board");
const view = new View(typed("squares", HTMLCanvasElement));
const file = typed("file", HTMLInputElement);

/** @type {Record<string, string>} What a first visit shows, besides the defaults. */
export const opening = { kind: "random", rate: "0.2", seed: "1" };

/** @type {Record<string, string>} */
const HELP = {
  paint: "Click or drag to make holes, or to fill them. Scroll or pinch to zoom. Keys: arrows move, Space paints, + and − zoom.",
  pan: "Drag to pan. Scroll or pinch to zoom. Keys: arrows move, + and − zoom.",
  play: "Click a square to start there, and then a circle to move. Keys: arrows move, Space chooses.",
};

/** @type {Record<string, string>} */
const PLAYERS = { alice: "Alice", bob: "Bob" };

/** @type {Solved | undefined} */
let solved;
/** @type {Uint8Array<ArrayBuffer> | undefined} Unset while the board on show is not the form's. */
let flips;
let strokes = 0; // tells a stale answer from the last
let makesHoles = true;

/**
 * @param {Response} response
 * @returns {Promise<Solved>}
 */
async function readBoard(response) {
  const bytes = new Uint8Array(await response.arrayBuffer()), end = bytes.indexOf(10);
  return { ...JSON.parse(new TextDecoder().decode(bytes.subarray(0, end))), cells: bytes.subarray(end + 1) };
}

async function solve() {
  const stroke = strokes, { flips: text } = form.values();
  form.save();
  const answer = await form.ask("board", readBoard, { mates: view.matesVisible() ? "1" : "" });
  const bits = answer && (flips ?? (await unpack(text, answer.cells.length)));
  if (!answer || stroke !== strokes) return;
  solved = answer;
  flips = bits;
  view.show(answer.rows, answer.cols, answer.cells);
  for (const name of /** @type {const} */ (["a", "b", "holes"])) element(`count-${name}`).textContent = grouped(answer[name]);
  button("s-previous").disabled = answer.previous === "-1";
  button("s-next").disabled = answer.next === "-1";
  button("clear").disabled = text === "";
  showGame(view.game);
  fetchMates();
}

/** The matching is sent only when it is large enough to see. */
function fetchMates() {
  if (solved && !solved.mates && view.matesVisible() && !form.asking.has("board")) void solve();
}

/** @param {Record<string, string>} values Fields that make another board. */
function load(values) {
  form.set({ flips: "", path: "", ...values });
  flips = undefined;
  strokes++;
  form.forget("read", "save");
  element("file-note").textContent = "";
  void solve();
  void play();
}

/**
 * @param {number[]} squares
 * @param {boolean} first Its first square decides whether a stroke digs or fills.
 */
async function paint(squares, first) {
  if (!flips) return;
  /** @param {number} square */
  const isHole = (square) => (view.cells[square] & 3) === HOLE;
  if (first) makesHoles = !isHole(squares[0]);
  const changed = [...new Set(squares)].filter((square) => isHole(square) !== makesHoles);
  if (changed.length === 0) return;
  for (const square of changed) {
    flips[square >> 3] ^= 1 << (square & 7);
    view.mark(square, makesHoles ? HOLE : PENDING);
  }
  const stroke = ++strokes;
  form.element.ariaBusy = "true";
  const text = await pack(flips);
  if (stroke !== strokes) return;
  form.set({ flips: text, path: "" });
  await solve();
}

/** @param {number} square */
const nameOf = (square) => `${Math.floor(square / view.cols) + 1},${(square % view.cols) + 1}`;

/** @param {number[]} [path] */
async function play(path) {
  if (path) form.set({ path: path.join(".") });
  const values = form.values();
  if (values.mode !== "play" || values.path === "") {
    form.forget("play");
    showGame(undefined);
  } else {
    /** @type {import("./view.js").Game | undefined} */
    const game = await form.ask("play", json);
    if (!game) return;
    form.set({ path: game.path.join(".") });
    showGame(game);
    if (view.rows > 0) view.reveal(game.path[game.path.length - 1]);
  }
  form.save();
}

/** @param {import("./view.js").Game | undefined} game */
function showGame(game) {
  const { you, hints, matching, mode } = form.values();
  Object.assign(view, { game, showHints: hints === "1", showMates: matching === "1" });
  view.canvas.dataset.mode = mode;
  view.redraw();
  let hidden = view.showMates && !view.matesVisible() ? " Zoom in to see the matching." : "";
  if (view.scale < 2) hidden = " At this size yellow and blue blend into green: zoom in to see the squares.";
  element("keys").textContent = (HELP[mode] ?? "") + hidden;
  const command = game?.command ?? solved?.command ?? "";
  showCommand("board-command", command);
  element("save-first").hidden = !command.includes("board.txt");

  let status = "Choose a square to start from.";
  const youWin = game?.winner_after === you;
  if (game?.moves.length === 0) {
    status = youWin ? `${PLAYERS[game.mover]} cannot move. You win!` : `You cannot move. ${PLAYERS[game.winner_after]} wins.`;
  } else if (game) {
    const hint = youWin ? ` You win with ★ ${game.winning.map(nameOf).join(" or ")}.` : " No move wins against best play.";
    status = `Your move, from ${nameOf(game.path[game.path.length - 1])}.${view.showHints ? hint : ""}`;
  }
  element("play-status").textContent = status;
  button("play-undo").disabled = !game || lastOwnMove(game) < 1;
  button("play-new").disabled = !game && form.values().path === "";

  // The review would give the game away, so it waits for the end or for hints.
  const reviewed = game !== undefined && (game.moves.length === 0 || (view.showHints && game.mistakes.length > 0));
  view.showMistakes = reviewed;
  element("review").hidden = !reviewed;
  const lines = game?.mistakes.map((m) => `Move ${m.turn}: ${PLAYERS[m.player]} threw the win away with ${m.played.join(",")}. ${m.better.join(",")} wins.`) ?? [];
  if (game && lines.length === 0) lines.push(`Nobody threw a win away: the start was ${PLAYERS[game.winner_after]}’s.`);
  element("mistakes").replaceChildren(...lines.map((line) => make("li", line)));
}

/**
 * Returns the index in the path of the user's last move. Bob's are the odd ones.
 * @param {import("./view.js").Game} game
 */
function lastOwnMove({ path }) {
  const last = path.length - 1;
  return (last % 2 === 1) === (form.values().you === "bob") ? last : last - 1;
}

async function openFile() {
  const chosen = file.files?.[0];
  if (!chosen) return;
  /** @type {{rows: number, cols: number, holes: string, remarks: string} | undefined} */
  const board = await form.ask(`read?${new URLSearchParams({ hole: form.values().hole })}`, json, chosen);
  if (form.problems.get("read")?.field === "hole") element("hole-field").hidden = false;
  if (!board) return;
  load({ kind: "drawn", size: `${board.rows}x${board.cols}`, flips: await pack(fromBase64(board.holes)) });
  element("file-note").textContent = board.remarks && `In ${chosen.name}: ${board.remarks}.`;
}

/** @param {string} format */
async function save(format) {
  const blob = await form.ask("save", (response) => response.blob(), { format });
  if (!blob) return;
  const href = URL.createObjectURL(blob);
  Object.assign(make("a"), { href, download: `board.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

listen(view, {
  mode: () => form.values().mode,
  stroke: (squares, first) => void paint(squares, first),
  tap(square) {
    if (form.values().mode !== "play" || form.asking.has("play")) return;
    if (!view.game && (view.cells[square] & 3) !== HOLE) void play([square]);
    else if (view.game?.moves.includes(square)) void play([...view.game.path, square]);
  },
  point(square) {
    element("cursor").textContent = square < 0 ? "" : `${nameOf(square)}: ${["hole", "A", "B", "open"][view.cells[square] & 3]}`;
  },
});

view.onZoom = () => {
  showGame(view.game);
  fetchMates();
};

form.onInput((name) => {
  if (name === "hole") {
    void openFile();
  } else if (["mode", "you"].includes(name)) {
    void play(name === "you" ? view.game?.path.slice(0, 1) : undefined);
  } else if (["hints", "matching"].includes(name)) {
    view.onZoom();
    form.save();
  } else {
    // The painting belongs to the holes, and outlasts a change of neighbours.
    load(["lattice", "wrap", "steps"].includes(name) ? { flips: form.values().flips } : {});
  }
});

file.addEventListener("change", () => {
  form.set({ hole: "" });
  element("hole-field").hidden = true;
  void openFile();
});

/** @type {Record<string, () => unknown>} */
const clicks = {
  "zoom-in": () => view.zoom(1.6),
  "zoom-out": () => view.zoom(1 / 1.6),
  "zoom-fit": () => view.zoom(0),
  "s-previous": () => load({ s: solved?.previous ?? "" }),
  "s-next": () => load({ s: solved?.next ?? "" }),
  bonus: () => load({ kind: "power", size: "1557", p: "419", q: "211", s: "23", steps: "prime and ..499", lattice: "square", wrap: "", mode: "pan" }),
  clear: () => load({}),
  open: () => Object.assign(file, { value: "" }).click(),
  "save-text": () => save("txt"),
  "save-png": () => save("png"),
  "play-new": () => play([]),
  "play-undo": () => view.game && play(view.game.path.slice(0, lastOwnMove(view.game))),
};
for (const [id, click] of Object.entries(clicks)) button(id).addEventListener("click", click);

/** Shows what the form holds. */
export function start() {
  const { flips, path } = form.values();
  load({ flips, path });
}
