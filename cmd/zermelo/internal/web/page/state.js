// The page's one state: which tab is on show, and each tab's fields. All that is on the screen follows
// from it. Each step is an entry in the browser's history, so Undo and Back are the same.

import { readAddress, writeAddress } from "./address.js";

/** @typedef {import("./address.js").Fields} Fields */

/**
 * What an entry holds besides its address. An address that arrives from elsewhere has none.
 * @typedef {object} Entry
 * @property {number} step How many can be undone.
 * @property {boolean} isLast
 * @property {boolean} mayRun Whether the user has asked for the rules to run.
 */

/** Browsers ignore a page that writes its history too often. Past so many writes in a span, they are gathered. */
const WRITES = 60, SPAN = 10_000, GATHER = 350;

/** @type {import("./address.js").Layout} */
let layout = {};
/** @type {import("./address.js").State} */
let state = { tab: "", fields: {} };
/** @type {Entry} */
let entry = { step: -1, isLast: true, mayRun: false };
/** @type {(isStep: boolean) => void} */
let listener = () => {};

let remark = "";
let openCause = ""; // of the last step, while more of the same would join it
let keyIsHeld = false;
/** @type {number[]} */
let writes = [];
let timer = 0;

export const shownTab = () => state.tab;
/** @param {string} tab */
export const fieldsOf = (tab) => state.fields[tab];
export const addressRemark = () => remark;
export const canUndo = () => entry.step > 0;
export const canRedo = () => !entry.isLast;
export const mayRun = () => entry.mayRun;

/** Shows the state again, for a change in what is known of it. */
export const refresh = () => listener(false);

/** @param {"pushState" | "replaceState"} how */
function write(how) {
  clearTimeout(timer);
  writes = [...writes.filter((time) => time > Date.now() - SPAN), Date.now()];
  history[how](entry, "", writeAddress(state, layout));
}

function rewriteSoon() {
  const wait = writes.length < WRITES ? 0 : writes[writes.length - 1] + GATHER - Date.now();
  clearTimeout(timer);
  if (wait > 0) timer = setTimeout(() => write("replaceState"), wait);
  else write("replaceState");
}

/**
 * @param {string} tab
 * @param {Fields} fields
 */
function apply(tab, fields) {
  state = { tab, fields: { ...state.fields, [tab]: { ...state.fields[tab], ...fields } } };
}

/**
 * Takes a step that can be undone. Changes with one cause, such as the keys typed in a field, are one step.
 * @param {string} tab
 * @param {Fields} fields
 * @param {{cause?: string, mayRun?: boolean}} [options]
 */
export function change(tab, fields, { cause = "", mayRun = entry.mayRun } = {}) {
  const isSame = tab === state.tab && Object.entries(fields).every(([name, value]) => state.fields[tab][name] === value);
  const isNew = !isSame && !keyIsHeld && (cause === "" || cause !== openCause);
  if (isNew) {
    entry = { ...entry, isLast: false };
    write("replaceState");
    entry = { ...entry, step: entry.step + 1, isLast: true };
  }
  entry = { ...entry, mayRun };
  apply(tab, fields);
  if (isNew) write("pushState");
  else rewriteSoon();
  if (!isSame) openCause = cause;
  remark = "";
  listener(true);
}

/** Makes the next change a step of its own. */
export function endStep() {
  openCause = "";
}

/**
 * Changes the last step, for what is not the user's work: the solver's reply, or a way to look at things.
 * @param {Fields} fields
 */
export function amend(fields) {
  apply(state.tab, fields);
  rewriteSoon();
  refresh();
}

function restore() {
  ({ remark, ...state } = readAddress(location.hash, layout));
  entry = history.state ?? { step: entry.step + 1, isLast: true, mayRun: false };
  endStep();
  write("replaceState");
  listener(true);
}

/**
 * @param {import("./address.js").Layout} tabs
 * @param {(isStep: boolean) => void} show Is told whether the state is another, or only more is known of it.
 */
export function start(tabs, show) {
  layout = tabs;
  listener = show;
  addEventListener("popstate", restore);
  addEventListener("keydown", (event) => (keyIsHeld = event.repeat), { capture: true });
  for (const type of ["keyup", "pointerdown"]) addEventListener(type, () => (keyIsHeld = false), { capture: true });
  restore();
}
