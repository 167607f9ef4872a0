// What a camera is, where it looks, and the view parameters that describe it.
import {isPanoramic} from "../parameters.js";
import {clamp, cos, sin, wrapped} from "./globe.js";
import {combined, dot, vectorOf} from "./vectors.js";

/** @typedef {import("./vectors.js").Vector} Vector */
/**
 * @typedef {object} Mount
 * @property {number} heading
 * @property {number} pitch
 * @property {number} roll
 * @property {string} projection
 * @property {number} span Metres across an orthographic picture.
 * @property {number} ground The altitude of the ground or the water under the camera.
 * @property {boolean} stands Whether it follows the ground, like someone on foot. If not, it flies.
 * @property {number} clearance Metres above the ground: exactly so many if it stands, and at least so many if it flies.
 */
/**
 * Its position is that of the eye. That of an orthographic camera is the middle of its picture, on the ground.
 * @typedef {import("./globe.js").Position & Mount} Camera
 */
/**
 * A point of a picture, from its middle. The unit is the focal length, or the width of an orthographic picture.
 * @typedef {{right: number, up: number}} Sight
 */

/** @type {Sight} */
export const AHEAD = {right: 0, up: 0};
export const EYE_HEIGHT_METRES = 1.7;
/** A camera that flies this high is over the trees. */
export const TREE_TOPS_METRES = 45;

/** @param {Camera} camera */
export const isOrthographic = ({projection}) => projection === "orthographic";

/** @param {Camera} camera */
export const isMap = (camera) => isOrthographic(camera) && camera.pitch === -90;

/** @param {Camera} camera */
export const heightOf = ({altitude, ground}) => Math.max(altitude - ground, EYE_HEIGHT_METRES);

/**
 * The picture's right and up, and the direction in which it looks.
 * @param {Camera} camera
 */
function axesOf({heading, pitch, roll}) {
  const level = [vectorOf(heading + 90, 1, 0), vectorOf(heading, -sin(pitch), cos(pitch))];
  return [
    combined(level, [cos(roll), -sin(roll)]),
    combined(level, [sin(roll), cos(roll)]),
    vectorOf(heading, cos(pitch), sin(pitch)),
  ];
}

/**
 * From east, north and up to the camera's right, up and ahead.
 * @param {Camera} camera
 * @param {Vector} vector
 */
export const toCamera = (camera, vector) => axesOf(camera).map((axis) => dot(axis, vector));

/**
 * @param {Camera} camera
 * @param {Vector} vector
 */
export const fromCamera = (camera, vector) => combined(axesOf(camera), vector);

/**
 * The direction in which a camera sees a point of its picture. Across a panorama, a sight is an angle.
 * @param {Camera} camera
 * @param {Sight} sight
 */
export const rayOf = (camera, {right, up}) =>
  fromCamera(camera, isPanoramic(camera.projection) ? [Math.sin(right), up, Math.cos(right)] : [right, up, 1]);

/**
 * The camera once the ground under it is known.
 * @param {Camera} camera
 * @param {number} ground
 * @returns {Camera}
 */
export function overGround(camera, ground) {
  if (isOrthographic(camera)) return {...camera, ground};
  const lowest = ground + camera.clearance;
  return {...camera, ground, altitude: camera.stands ? lowest : Math.max(camera.altitude, lowest)};
}

/**
 * The view parameters, to well under a pixel. Null takes a parameter away.
 * @param {Camera} camera
 * @returns {Record<string, string | null>}
 */
export function parametersOf(camera) {
  const scaleMetres = isOrthographic(camera) ? camera.span : heightOf(camera);
  const decimals = clamp(Math.ceil(4 - Math.log10(scaleMetres)), 0, 3);
  const rounded = (/** @type {number} */ value, places = decimals) => String(Number(value.toFixed(places)));
  const height = camera.stands ? camera.clearance : camera.altitude;
  const position = [rounded(camera.lon, decimals + 5), rounded(camera.lat, decimals + 5), rounded(height)].join();
  /** @type {Record<string, string | null>} */
  const mount = isOrthographic(camera) ?
    {target: position, target_above: "sea", span: rounded(camera.span), fov: null, hfov: null, focal_length: null} :
    {eye: position, eye_above: camera.stands ? null : "sea"};
  return {
    eye: null, eye_above: null, target: null, target_above: null, distance: null, span: null,
    ...mount,
    heading: rounded(Number(wrapped(camera.heading, 180).toFixed(2)) % 360, 2),
    pitch: rounded(camera.pitch, 2),
  };
}
