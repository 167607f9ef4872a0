// The picture on the page, and its size.
import {find} from "./dom.js";

/** @typedef {{x: number, y: number}} Point CSS pixels from the picture's top left. */

export const stage = find("stage", HTMLElement);
const picture = find("picture", HTMLImageElement);

/**
 * The `width` and `height` that fill the stage, with no more pixels than the screen has there.
 * @param {number} mostPixels
 */
export function sizeWithin(mostPixels) {
  const {width, height} = stage.getBoundingClientRect();
  const scale = Math.min(devicePixelRatio, Math.sqrt(mostPixels / (width * height)));
  const side = (/** @type {number} */ length) => String(Math.max(Math.round(length * scale), 1));
  return {width: side(width), height: side(height)};
}

/** @returns {Point} */
export function middle() {
  return {x: stage.clientWidth / 2, y: stage.clientHeight / 2};
}

/**
 * What the view shows at a point.
 * @param {import("./view.js").View} view
 * @param {Point} point
 * @param {{width: string, height: string, quality?: string}} drawn The picture to look in.
 * @param {AbortSignal} [signal]
 * @returns {Promise<{position: number[] | null, depth: number | null, class: string, plant: any}>}
 */
export async function pick(view, point, drawn, signal) {
  const index = (/** @type {number} */ share, /** @type {string} */ pixels) =>
    Math.floor(Math.min(Math.max(share, 0), 0.99999) * Number(pixels));
  const x = index(point.x / stage.clientWidth, drawn.width);
  const y = index(point.y / stage.clientHeight, drawn.height);
  return (await view.ask("pick", {...drawn, layer: "color", pixel: `${x},${y}`}, signal)).json();
}

/** Enough to find a place by. */
export function rough() {
  return {...sizeWithin(250_000), quality: "draft"};
}

/**
 * @param {Blob} blob
 * @param {"draft" | "sharp" | "loop"} kind
 */
export async function show(blob, kind) {
  const earlier = picture.src;
  const next = new Image();
  next.src = URL.createObjectURL(blob);
  await next.decode(); // Or the stage would flash.
  picture.src = next.src;
  picture.dataset.kind = kind;
  URL.revokeObjectURL(earlier);
}

/** Dims a picture that is no longer of the view asked for. */
export function outdate() {
  if (picture.src) picture.dataset.kind = "outdated";
}
