// The moves of a camera in the air. Each holds a point of the scene at a point of the picture.
import {EYE_HEIGHT_METRES, TREE_TOPS_METRES, fromCamera, heightOf, rayOf, toCamera} from "./camera.js";
import {clamp, degrees} from "./globe.js";
import {lengthOf, resized} from "./vectors.js";

/** @typedef {import("./camera.js").Camera} Camera */
/** @typedef {import("./camera.js").Sight} Sight */
/** @typedef {import("./globe.js").Position} Position */
/** @typedef {import("./survey.js").Anchor} Anchor */
/** @typedef {import("./world.js").World} World */

/** A zoom aims this far beyond its point, or it would slow down for ever and never arrive. */
const OVERSHOOT_METRES = 5;
const LANDING_METRES = 5;
/** A camera turns round, or is dragged by, something near, and not the mountain behind it. */
const FARTHEST_HOLD_IN_HEIGHTS = 6;
/** Ground that is seen at a flatter angle would race by under the pointer. */
const FLATTEST_DRAG_DEGREES = 20;
const SPACE_METRES = 100_000;

/**
 * Moves the eye so that it sees a point at an offset along its own axes.
 * @param {World} world
 * @param {Camera} camera
 * @param {Position} point
 * @param {import("./vectors.js").Vector} offset
 * @returns {Camera}
 */
const holding = (world, camera, point, offset) => ({...camera, ...world.startOf(point, fromCamera(camera, offset))});

/**
 * @param {World} world
 * @param {Camera} camera
 * @param {Position} point
 */
function holdMetres(world, camera, point) {
  const heightMetres = Math.max(heightOf(camera), camera.altitude - point.altitude);
  return Math.min(lengthOf(world.offset(camera, point)), FARTHEST_HOLD_IN_HEIGHTS * heightMetres);
}

/**
 * Puts the eye on its feet, with a level gaze.
 * @param {Camera} camera
 * @param {Position} spot
 * @returns {Camera}
 */
export function landed(camera, {lon, lat, altitude}) {
  const pitch = camera.stands ? camera.pitch : 0;
  return {...camera, lon, lat, altitude, pitch, stands: true, clearance: EYE_HEIGHT_METRES};
}

/**
 * Looks at a point from over the trees.
 * @param {World} world
 * @param {Camera} camera
 * @param {Position} point
 * @param {number} metres
 */
export function overlooking(world, camera, point, metres) {
  const pitch = Math.min(camera.pitch, -30, world.highestPitch(metres));
  return holding(world, {...camera, pitch, stands: false, clearance: TREE_TOPS_METRES}, point, [0, 0, metres]);
}

/**
 * Flies straight towards a point or away from it. On the way out from a globe, the camera looks ever more steeply down.
 * @param {World} world
 * @param {Camera} camera
 * @param {Anchor} anchor
 * @param {number} factor Above 1 to come nearer.
 */
export function zoomed(world, camera, {point, isGround}, factor) {
  const offset = toCamera(camera, world.offset(camera, point));
  const before = lengthOf(offset);
  const wanted = (before + OVERSHOOT_METRES) / factor - OVERSHOOT_METRES;
  const after = Math.min(wanted, Math.max(world.farthestMetres, before));
  if (factor > 1 && isGround && after < LANDING_METRES) return landed(camera, point);
  if (factor > 1) return holding(world, {...camera, clearance: EYE_HEIGHT_METRES}, point, resized(offset, after));
  const excess = Math.max(camera.pitch - world.highestPitch(before), 0);
  const pitch = Math.min(camera.pitch, world.highestPitch(after) + excess * before / after);
  return holding(world, after > SPACE_METRES ? {...camera, pitch} : camera, point, resized(offset, after));
}

/**
 * Keeps its altitude, while the ground that was at one point of the picture goes to another.
 * @param {World} world
 * @param {Camera} camera
 * @param {Anchor} anchor
 * @param {Sight[]} sights From where, and to where.
 * @returns {Camera}
 */
export function panned(world, camera, anchor, [from, to]) {
  const descent = -degrees(Math.asin(resized(rayOf(camera, from), 1)[2]));
  const tilted = {...camera, pitch: camera.pitch - Math.max(FLATTEST_DRAG_DEGREES - descent, 0)};
  const point = world.endOf(camera, resized(rayOf(tilted, from), holdMetres(world, camera, anchor.point)));
  const ray = rayOf(tilted, to);
  const eye = world.startOf(point, resized(ray, world.metresDown(ray, camera.altitude, point.altitude)));
  return {...camera, ...eye, altitude: camera.altitude};
}

/**
 * Circles what is in the middle of the picture. The eye never sinks below it: to look higher, it turns in place.
 * @param {World} world
 * @param {Camera} camera
 * @param {Anchor} anchor
 * @param {{heading: number, pitch: number}} aim
 * @returns {Camera}
 */
export function orbited(world, camera, anchor, {heading, pitch}) {
  const offset = [0, 0, holdMetres(world, camera, anchor.point)];
  const pivot = world.endOf(camera, fromCamera(camera, offset));
  const circling = clamp(pitch, -90, Math.max(camera.pitch, world.highestPitch(offset[2])));
  const circled = holding(world, {...camera, heading, pitch: circling}, pivot, offset);
  return offset[2] > SPACE_METRES ? circled : {...circled, pitch};
}
