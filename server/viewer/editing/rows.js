// Where the trees of a row can stand.
import {course, travelled, wrapped} from "../camera/globe.js";
import {Problem, askJson, scenePath, urlOf} from "../server.js";
import {CRS} from "../shot.js";
import {confirm} from "../status.js";

/** @typedef {import("../camera/globe.js").Place} Place */

/** Each tree costs a request now, and a line in every later request for a picture. */
const MOST_TREES = 500;
/** Even the part of a row that is then left out takes time to lay. */
const MOST_STEPS = 100_000;

/**
 * @param {Place[]} ends
 * @param {number} spacingMetres
 * @returns {Place[]}
 */
function rowBetween([first, last], spacingMetres) {
  const {heading, metres} = course(first, last);
  const count = Math.min(Math.floor(metres / spacingMetres) + 1, MOST_STEPS);
  return Array.from({length: count}, (_, index) => travelled(first, heading, index * spacingMetres));
}

/**
 * The box holds all of the scene. Where the scene's grid is turned, it holds a little more.
 * @param {import("../server.js").Scene} scene
 * @param {Place} place
 */
function isInBox({bounds_lonlat: [west, south, east, north]}, {lon, lat}) {
  return Math.abs(wrapped(lon - (west + east) / 2, 0)) <= (east - west) / 2 && south <= lat && lat <= north;
}

/**
 * @param {import("../server.js").Scene} scene
 * @param {Place} place
 * @returns {Promise<{in_scene: boolean, water: boolean}>}
 */
function siteAt(scene, {lon, lat}) {
  return askJson(urlOf(scenePath(scene, "site"), {at: `${wrapped(lon, 0).toFixed(7)},${lat.toFixed(7)}`, crs: CRS}));
}

/**
 * Evenly spaced places on a straight line, without those that are in water or beyond the scene's edge.
 * @param {import("../shot.js").Shot} shot
 * @param {Place[]} ends
 * @param {number} spacingMetres
 * @throws {Problem} If there are none, or too many.
 */
export async function plantableAlong({scene}, ends, spacingMetres) {
  const row = rowBetween(ends, spacingMetres);
  const near = row.filter((place) => isInBox(scene, place));
  if (near.length > MOST_TREES) {
    const advice = "Draw a shorter row, choose a wider spacing, or use Paint.";
    throw new Problem("The row is too long", `A row may have ${MOST_TREES} trees. ${advice}`);
  }
  const sites = await Promise.all(near.map((place) => siteAt(scene, place)));
  const kept = near.filter((_, index) => sites[index].in_scene && !sites[index].water);
  const wetCount = sites.filter((site) => site.in_scene && site.water).length;
  const outsideCount = row.length - kept.length - wetCount;
  const where = [wetCount && "in water", outsideCount && "outside the scene"].filter(Boolean).join(" or ");
  if (!kept.length) throw new Problem("Nothing was planted", `That is ${where}.`);
  if (where) confirm(`Planted ${kept.length} of ${row.length} trees. The rest would be ${where}.`);
  return kept;
}
