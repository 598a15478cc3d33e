// Bookmarks are kept for ever, so an old address must go on meaning what it did.

/**
 * Returns an address's fields in today's form, and what the user should be told of that.
 * @param {string} hash
 * @returns {{values: Record<string, string>, notice: string}}
 */
export function readAddress(hash) {
  const values = Object.fromEntries(new URLSearchParams(hash.slice(1)));
  if (values.v !== undefined || values.piles === undefined) return { values, notice: "" };
  // In version 1, 474,747 was one pile.
  let notice = "";
  values.piles = values.piles.replace(/(?<=^|\s)\+?[1-9]\d{0,2}(,\d{3})+(?=,?(\s|$))/g, (pile) => {
    notice = `In this bookmark, ${pile} is one pile. Put spaces between several.`;
    return pile.replaceAll(",", "_");
  });
  return { values, notice };
}
