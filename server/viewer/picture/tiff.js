// Reads the server's own TIFFs of depth and normals: little-endian floats, in deflated strips.

const TAGS = {width: 256, height: 257, stripStarts: 273, bands: 277, stripLengths: 279};

/**
 * The first directory's entries by tag, each read as shorts or longs.
 * @param {DataView} file
 */
function entriesOf(file) {
  const directory = file.getUint32(4, true);
  /** @type {Record<number, number[]>} */
  const entries = {};
  for (let index = 0; index < file.getUint16(directory, true); ++index) {
    const entry = directory + 2 + 12 * index;
    const [tag, type] = [file.getUint16(entry, true), file.getUint16(entry + 2, true)];
    if (!Object.values(TAGS).includes(tag)) continue;
    const [length, bytes] = [file.getUint32(entry + 4, true), type === 3 ? 2 : 4];
    const start = length * bytes <= 4 ? entry + 8 : file.getUint32(entry + 8, true);
    entries[tag] = Array.from({length}, (_, item) =>
      bytes === 2 ? file.getUint16(start + 2 * item, true) : file.getUint32(start + 4 * item, true));
  }
  return entries;
}

/** @param {ArrayBuffer} bytes */
function inflated(bytes) {
  const {DecompressionStream} = /** @type {any} */ (window); // TypeScript 4 does not know it.
  const stream = /** @type {ReadableStream} */ (new Response(bytes).body);
  return new Response(stream.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
}

/**
 * @param {Blob} blob
 * @returns {Promise<{width: number, height: number, samples: Float32Array}>} A pixel's bands lie together.
 */
export async function readFloatTiff(blob) {
  const file = await blob.arrayBuffer();
  const entries = entriesOf(new DataView(file));
  const [[width], [height], [bands]] = [entries[TAGS.width], entries[TAGS.height], entries[TAGS.bands]];
  const strips = entries[TAGS.stripStarts].map((start, index) =>
    inflated(file.slice(start, start + entries[TAGS.stripLengths][index])));
  const samples = new Float32Array(width * height * bands);
  let filled = 0;
  for (const strip of await Promise.all(strips)) {
    samples.set(new Float32Array(strip), filled);
    filled += strip.byteLength / 4;
  }
  return {width, height, samples};
}
