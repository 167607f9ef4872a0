// From a brush's path over the ground to edits. Pure functions.
import {course, travelled} from "../camera/globe.js";
import {Problem} from "../server.js";
import {CRS} from "../shot.js";

/** @typedef {import("../camera/globe.js").Place} Place */
/** @typedef {Place & {depth: number}} Dab A place, and the metres to it. */
/**
 * @typedef {object} Settings
 * @property {string} op
 * @property {number} [year] When the edit happens, if that is not the scene's own year.
 * @property {string} plants
 * @property {string} species
 * @property {number} height
 * @property {number} spacing Metres between the trees of a row.
 * @property {number} radius
 * @property {number} per_hectare
 * @property {number} keep
 * @property {number} width Of a road.
 * @property {string} surface
 */

/** @param {Place} place To a centimetre. */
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
 * A stroke is one area, so where it crosses itself it paints no thicker.
 * @param {Dab[]} dabs
 * @param {Settings} settings
 */
export function areaEdit(dabs, settings) {
  const {op, year, plants, radius} = settings;
  return {op, year, crs: CRS, plants, ...effectOf(settings), ...areaOf(dabs, radius)};
}

/**
 * @param {Place[]} places
 * @param {Settings} settings
 */
export function plantingEdits(places, {op, year, species, height}) {
  return places.map((place) => ({op, year, crs: CRS, at: coordinatesOf(place), species, height}));
}

/**
 * @param {Place[]} line
 * @param {Settings} settings
 */
export function roadEdit(line, {op, year, width, surface}) {
  if (line.length < 2) throw new Problem("A road needs a line", "Drag along the way that it should take.");
  return {op, year, crs: CRS, width, surface, geometry: {type: "LineString", coordinates: line.map(coordinatesOf)}};
}
