// The moves of an orthographic camera, which stays one.
import {fromCamera} from "./camera.js";
import {EARTH_RADIUS_METRES, clamp, origin, sin, travelled} from "./globe.js";
import {partsOf, vectorOf} from "./vectors.js";

/** @typedef {import("./camera.js").Camera} Camera */
/** @typedef {import("./camera.js").Sight} Sight */
/** @typedef {import("./world.js").World} World */

const LEAST_SPAN_METRES = 2;
/** A camera that is more level than this draws an elevation, so up in its picture is up in the world. */
const FLATTEST_PLAN_PITCH = -10;

/**
 * The way from the middle of the picture to a point of it.
 * @param {World} world
 * @param {Camera} camera
 * @param {Sight} sight
 */
function wayTo(world, camera, {right, up}) {
  const inPicture = fromCamera(camera, [right * camera.span, up * camera.span, 0]);
  if (camera.pitch > FLATTEST_PLAN_PITCH) return partsOf(inPicture);
  const toLevel = vectorOf(camera.heading, inPicture[2] * sin(90 + camera.pitch) / -sin(camera.pitch), -inPicture[2]);
  const way = partsOf(inPicture.map((part, axis) => part + toLevel[axis]));
  const arcRadians = Math.asin(Math.min(way.across / EARTH_RADIUS_METRES, 1));
  return world.isPlanet ? {...way, across: EARTH_RADIUS_METRES * arcRadians} : way;
}

/**
 * Scales the picture, while what was at one point of it goes to another.
 * @param {World} world
 * @param {Camera} camera
 * @param {Sight[]} sights From where, and to where.
 * @param {number} factor Above 1 to enlarge.
 * @returns {Camera}
 */
export function slid(world, camera, [from, to], factor) {
  const span = clamp(camera.span / factor, LEAST_SPAN_METRES, Math.max(world.farthestMetres, camera.span));
  const [out, back] = [wayTo(world, camera, from), wayTo(world, {...camera, span}, to)];
  const middle = origin(travelled(camera, out.heading, out.across), back.heading, back.across);
  return {...camera, ...middle, span, altitude: camera.altitude + out.up - back.up};
}
