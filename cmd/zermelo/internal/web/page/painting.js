// What the user has painted on a board: the squares that were dug, and the holes that were filled.
// In the address each is a layer, which painting.go describes.

/** @typedef {Uint8Array<ArrayBuffer>} Bits */
/** @typedef {{rows: number, cols: number}} Size */

/** @param {string} base64 */
export const fromBase64 = (base64) => Uint8Array.from(atob(base64.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));

/**
 * @param {Bits} bytes
 * @param {CompressionStream | DecompressionStream} stream
 */
const through = async (bytes, stream) => new Uint8Array(await new Response(new Blob([bytes]).stream().pipeThrough(stream)).arrayBuffer());

/**
 * @param {Bits} bits
 * @param {number} square
 * @param {boolean} isSet
 */
export function setBit(bits, square, isSet) {
  if (isSet) bits[square >> 3] |= 1 << (square & 7);
  else bits[square >> 3] &= ~(1 << (square & 7));
}

/**
 * @param {Bits} bits
 * @param {Size} size
 */
export async function pack(bits, { rows, cols }) {
  if (!bits.some((byte) => byte !== 0)) return "";
  const deflated = await through(bits, new CompressionStream("deflate-raw"));
  const base64 = btoa(Array.from(deflated, (byte) => String.fromCharCode(byte)).join(""));
  return `${rows}x${cols}:${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/**
 * Returns the part of a layer that lies on a board.
 * @param {string} layer
 * @param {Size} size
 */
export async function unpack(layer, { rows, cols }) {
  const bits = new Uint8Array(Math.ceil((rows * cols) / 8));
  const [, layerCols, packed] = layer.match(/^\d+x(\d+):(.*)$/) ?? [];
  if (!packed) return bits;
  const width = Number(layerCols);
  const source = await through(fromBase64(packed), new DecompressionStream("deflate-raw"));
  source.forEach((eight, i) => {
    for (let at = 8 * i; eight !== 0; at++, eight >>= 1) {
      const row = Math.floor(at / width), col = at % width;
      if (eight & 1 && row < rows && col < cols) setBit(bits, row * cols + col, true);
    }
  });
  return bits;
}
