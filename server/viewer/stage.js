// The part of the page that shows the picture: its size, and what is at its points.
import {find} from "./dom.js";
import {isPanoramic} from "./parameters.js";

/** @typedef {{x: number, y: number}} Point CSS pixels from the picture's top left. */
/** @typedef {import("./server.js").Query} Query */
/** @typedef {{position: number[] | null, depth: number | null, class: string, plant: any}} Pick */

export const stage = find("stage", HTMLElement);

const FILM_WIDTH_MILLIMETRES = 36;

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

/** Enough to find a place by. */
export function rough() {
  return {...sizeWithin(250_000), quality: "draft"};
}

/** @returns {Point} */
export function middle() {
  return {x: stage.clientWidth / 2, y: stage.clientHeight / 2};
}

/**
 * The focal length in pixels of the stage, or the pixels for each radian of a panorama. For an orthographic picture it
 * is the stage's width.
 * @param {Query} lens The view parameters in force.
 */
export function unitPixels({projection, focal_length: millimetres, hfov, fov = "45"}) {
  const {clientWidth: width, clientHeight: height} = stage;
  const focal = (/** @type {number} */ side, /** @type {string} */ angle) =>
    side / 2 / Math.tan(Number(angle) * Math.PI / 360);
  if (projection === "orthographic") return width;
  if (isPanoramic(projection)) return width / (2 * Math.PI);
  if (millimetres) return width * Number(millimetres) / FILM_WIDTH_MILLIMETRES;
  return hfov ? focal(width, hfov) : focal(height, fov);
}

/**
 * @param {Query} lens The view parameters in force.
 * @param {Point} point
 * @returns {import("./camera/camera.js").Sight}
 */
export function sightOf(lens, {x, y}) {
  return {right: (x - middle().x) / unitPixels(lens), up: (middle().y - y) / unitPixels(lens)};
}

/**
 * What a view shows at a point.
 * @param {import("./shot.js").Shot} shot
 * @param {Point} point
 * @param {AbortSignal} [signal]
 * @param {Query} drawn The size and the quality of the picture to look in.
 * @returns {Promise<Pick>}
 */
export async function pick(shot, point, signal, drawn = rough()) {
  const index = (/** @type {number} */ share, /** @type {string} */ pixels) =>
    Math.floor(Math.min(Math.max(share, 0), 0.99999) * Number(pixels));
  const x = index(point.x / stage.clientWidth, drawn.width);
  const y = index(point.y / stage.clientHeight, drawn.height);
  return (await shot.ask("pick", {...drawn, layer: "color", pixel: `${x},${y}`}, signal)).json();
}

/** @param {() => void} listener */
export function onResize(listener) {
  const size = () => `${stage.clientWidth} ${stage.clientHeight}`;
  let known = size();
  new ResizeObserver(() => {
    if (known !== size()) listener();
    known = size();
  }).observe(stage);
}
