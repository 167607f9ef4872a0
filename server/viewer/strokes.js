// From a brush's path over the ground to edits. Pure functions.
import {course, travelled} from "./globe.js";
import {CRS} from "./view.js";

/** @typedef {import("./globe.js").Place & {depth: number}} Dab A place, and the metres to it. */
/**
 * @typedef {object} Settings
 * @property {string} op
 * @property {string} plants
 * @property {string} species
 * @property {number} height
 * @property {number} radius
 * @property {number} per_hectare
 * @property {number} keep
 */

/** @param {import("./globe.js").Place} place To a centimetre. */
const coordinatesOf = ({lon, lat}) => [lon, lat].map((angle) => Number(angle.toFixed(7)));

/**
 * The ring round all that lies within a radius of a line.
 * @param {Dab} from
 * @param {Dab} to
 * @param {number} radius
 */
function capsule(from, to, radius) {
  const {heading} = course(from, to);
  const halfCircle = (/** @type {Dab} */ end, /** @type {number} */ first) =>
    Array.from({length: 9}, (_, step) => coordinatesOf(travelled(end, first - 22.5 * step, radius)));
  const ring = [...halfCircle(to, heading + 90), ...halfCircle(from, heading - 90)];
  return [...ring, ring[0]];
}

/**
 * @param {Dab[]} dabs
 * @param {number} radius
 */
function areaOf(dabs, radius) {
  if (dabs.length === 1) return {at: coordinatesOf(dabs[0]), radius};
  const coordinates = dabs.map((dab, index) => {
    const next = dabs[index + 1] ?? dab;
    // A stroke over a ridge leaves the hidden land behind it alone.
    const leaps = Math.abs(next.depth - dab.depth) > Math.min(next.depth, dab.depth) / 2 + 2 * radius;
    return [capsule(dab, leaps ? dab : next, radius)];
  });
  return {geometry: {type: "MultiPolygon", coordinates}};
}

/** @param {Settings} settings */
function effectOf({op, plants, species, height, per_hectare, keep}) {
  if (op === "thin") return {keep};
  if (op === "clear") return {};
  if (plants === "grass") return {flowers: true};
  return plants === "shrubs" ? {per_hectare} : {species, height, per_hectare};
}

/**
 * A stroke is one area, so where it crosses itself it paints no thicker. Planting sets a tree at each dab.
 * @param {Dab[]} dabs
 * @param {Settings} settings
 * @returns {import("./view.js").Edit[]}
 */
export function editsOf(dabs, settings) {
  const {op, plants, species, height, radius} = settings;
  if (op === "plant") return dabs.map((dab) => ({op, crs: CRS, at: coordinatesOf(dab), species, height}));
  return [{op, crs: CRS, plants, ...effectOf(settings), ...areaOf(dabs, radius)}];
}
