// What is painted on a board: a bit for each square that differs from the recipe.
// In the address it is deflated, and in base64 for URLs.

/** @param {string} base64 */
export const fromBase64 = (base64) => Uint8Array.from(atob(base64.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));

/**
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {CompressionStream | DecompressionStream} stream
 */
const through = async (bytes, stream) => new Uint8Array(await new Response(new Blob([bytes]).stream().pipeThrough(stream)).arrayBuffer());

/** @param {Uint8Array<ArrayBuffer>} bits */
export async function pack(bits) {
  if (!bits.some((byte) => byte !== 0)) return "";
  const deflated = await through(bits, new CompressionStream("deflate-raw"));
  return btoa(Array.from(deflated, (byte) => String.fromCharCode(byte)).join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * @param {string} text
 * @param {number} squares
 */
export async function unpack(text, squares) {
  const bits = new Uint8Array(Math.ceil(squares / 8));
  if (text) bits.set((await through(fromBase64(text), new DecompressionStream("deflate-raw"))).subarray(0, bits.length));
  return bits;
}
