// The moves of a camera that stands on the ground.
import {isPanoramic} from "../parameters.js";
import {rayOf} from "./camera.js";
import {overlooking} from "./flying.js";
import {course, travelled} from "./globe.js";
import {partsOf} from "./vectors.js";

/** @typedef {import("./camera.js").Camera} Camera */
/** @typedef {import("./world.js").World} World */

export const TAKE_OFF_METRES = 130;
/** A short zoom out is a step back. One beyond this factor leaves the ground. */
const TAKE_OFF_FACTOR = 0.4;
/** A zoom walks this far past what is under the pointer, so that a branch does not stop it. */
const OVERSHOOT_METRES = 3;
const LONGEST_WALK_METRES = 100;

/**
 * @param {Camera} camera
 * @param {number} heading
 * @param {number} metres
 * @returns {Camera}
 */
export function walked(camera, heading, metres) {
  const {lon, lat} = travelled(camera, heading, metres);
  return {...camera, lon, lat};
}

/**
 * Rises until it looks down on where it stood.
 * @param {World} world
 * @param {Camera} camera
 * @param {number} metres
 */
export function risen(world, camera, metres) {
  return overlooking(world, camera, {...camera, altitude: camera.ground}, metres);
}

/**
 * Walks towards what is at a point of the picture, or back from it.
 * @param {World} world
 * @param {Camera} camera
 * @param {import("./survey.js").Anchor} anchor
 * @param {{sight: import("./camera.js").Sight, factor: number}} zoom The factor is above 1 to come nearer.
 */
export function approached(world, camera, {surface}, {sight, factor}) {
  if (factor < TAKE_OFF_FACTOR) {
    return risen(world, camera, Math.min(TAKE_OFF_METRES * TAKE_OFF_FACTOR / factor, world.farthestMetres));
  }
  const metres = Math.min(surface ? course(camera, surface).metres : Infinity, LONGEST_WALK_METRES) + OVERSHOOT_METRES;
  const isBent = isPanoramic(camera.projection);
  const {heading} = surface && isBent ? course(camera, surface) : partsOf(rayOf(camera, sight));
  return walked(camera, heading, metres * (1 - 1 / factor));
}
