// Gives colours to the layers that hold numbers.
import {make} from "../dom.js";
import {readFloatTiff} from "./tiff.js";

const NOTHING = [20, 25, 23];
/** From near to far. */
const DEPTH_RAMP = [[255, 244, 190], [240, 150, 70], [170, 60, 110], [50, 40, 110]];

/**
 * @param {string | undefined} layer
 * @param {string} ofColour The format to use for a plain picture.
 */
export function formatOf(layer, ofColour) {
  if (layer === "depth" || layer === "normal") return "tif";
  return ["class", "instance", "edit"].includes(layer ?? "") ? "png" : ofColour;
}

/**
 * @param {{width: number, height: number}} size
 * @param {(pixel: number) => number[]} colourOf
 * @returns {Promise<Blob>}
 */
function painted({width, height}, colourOf) {
  const image = new ImageData(width, height);
  image.data.fill(255);
  for (let pixel = 0; pixel < width * height; ++pixel) image.data.set(colourOf(pixel), 4 * pixel);
  const canvas = make("canvas", {width, height});
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return new Promise((resolve, reject) => {
    canvas.toBlob((blob) => blob ? resolve(blob) : reject(new Error("The layer is too large to show.")));
  });
}

/**
 * By the logarithm, between the nearest and the farthest.
 * @param {Blob} blob
 */
async function depthPicture(blob) {
  const tiff = await readFloatTiff(blob);
  const logarithms = tiff.samples.map(Math.log);
  const near = logarithms.reduce((least, each) => each < least ? each : least, Infinity);
  const far = logarithms.reduce((most, each) => each > most ? each : most, -Infinity);
  return painted(tiff, (pixel) => {
    const place = (DEPTH_RAMP.length - 1) * (logarithms[pixel] - near) / (far - near + 1e-6);
    if (!Number.isFinite(place)) return NOTHING;
    const step = Math.floor(place);
    return DEPTH_RAMP[step].map((low, band) => low + (DEPTH_RAMP[step + 1][band] - low) * (place - step));
  });
}

/** @param {Blob} blob */
async function normalPicture(blob) {
  const tiff = await readFloatTiff(blob);
  return painted(tiff, (pixel) => Number.isNaN(tiff.samples[3 * pixel]) ?
    NOTHING :
    [0, 1, 2].map((band) => 127.5 * (1 + tiff.samples[3 * pixel + band])));
}

/**
 * Neighbours have consecutive numbers, so a hash sets their colours apart.
 * @param {Blob} blob
 */
async function instancePicture(blob) {
  const bitmap = await createImageBitmap(blob, {colorSpaceConversion: "none"});
  const canvas = make("canvas", {width: bitmap.width, height: bitmap.height});
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.drawImage(bitmap, 0, 0);
  const {data} = context.getImageData(0, 0, bitmap.width, bitmap.height);
  return painted(bitmap, (pixel) => {
    const index = data[4 * pixel] << 16 | data[4 * pixel + 1] << 8 | data[4 * pixel + 2];
    const hash = Math.imul(index, 0x9e3779b1);
    return index ? [8, 16, 24].map((shift) => 64 + 0.75 * (hash >>> shift & 255)) : NOTHING;
  });
}

/**
 * @param {Blob} blob As the server sent it.
 * @param {string | undefined} layer
 */
export function displayable(blob, layer) {
  if (layer === "depth") return depthPicture(blob);
  if (layer === "normal") return normalPicture(blob);
  return layer === "instance" || layer === "edit" ? instancePicture(blob) : blob;
}
