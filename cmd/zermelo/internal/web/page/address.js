// An address holds each tab's fields. Those of the tab on show differ from their defaults. Those of
// another differ from what it opens with, and have its name before them, as in "pile.take".
//
// Bookmarks are kept for ever, so an old address must go on meaning what it did, and no default may change.

/** @typedef {Record<string, string>} Fields */
/** @typedef {Record<string, {defaults: Fields, opening: Fields}>} Layout */
/** @typedef {{tab: string, fields: Record<string, Fields>}} State */

/** An address without one is of version 1. */
const VERSION = "2";

/**
 * @param {State} state
 * @param {Layout} layout
 */
export function writeAddress({ tab, fields }, layout) {
  const address = new URLSearchParams({ game: tab, v: VERSION });
  for (const name of new Set([tab, ...Object.keys(layout)])) {
    const { defaults, opening } = layout[name];
    const usual = name === tab ? defaults : { ...defaults, ...opening };
    const prefix = name === tab ? "" : `${name}.`;
    for (const field of Object.keys(defaults)) {
      if (fields[name][field] !== usual[field]) address.set(prefix + field, fields[name][field]);
    }
  }
  return `#${address}`;
}

/**
 * Returns the state in an address, and what the user should be told of how it was read.
 * @param {string} hash
 * @param {Layout} layout
 * @returns {State & {remark: string}}
 */
export function readAddress(hash, layout) {
  const address = new URLSearchParams(hash.slice(1));
  const remark = upgrade(address);
  const named = Object.keys(layout).find((name) => name === address.get("game"));
  /** @type {Record<string, Fields>} */
  const fields = {};
  for (const [name, { defaults, opening }] of Object.entries(layout)) {
    const usual = name === named ? defaults : { ...defaults, ...opening };
    const prefix = name === named ? "" : `${name}.`;
    fields[name] = Object.fromEntries(Object.keys(defaults).map((field) => [field, address.get(prefix + field) ?? usual[field]]));
  }
  return { tab: named ?? "board", fields, remark };
}

/** @param {URLSearchParams} address */
function upgrade(address) {
  const flips = address.get("flips"), piles = address.get("piles");
  // A painting did not say what size it was made at.
  if (flips && !flips.includes(":")) address.set("flips", `${address.get("size") ?? "9x12"}:${flips}`);
  if (address.has("v") || piles === null) return "";
  // In version 1, 474,747 was one pile.
  let remark = "";
  address.set("piles", piles.replace(/(?<=^|\s)\+?[1-9]\d{0,2}(,\d{3})+(?=,?(\s|$))/g, (pile) => {
    remark = `In this bookmark, ${pile} is one pile. Put spaces between several.`;
    return pile.replaceAll(",", "_");
  }));
  return remark;
}
