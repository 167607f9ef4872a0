// The shape and the limits of a scene, which is either flat or part of a globe.
import {EARTH_RADIUS_METRES, clamp, cos, course, origin, sin, travelled, wrapped} from "./globe.js";
import {partsOf, resized, vectorOf} from "./vectors.js";

/** @typedef {import("./globe.js").Place} Place */
/** @typedef {import("./globe.js").Position} Position */
/** @typedef {import("./vectors.js").Vector} Vector */

/** A line of sight that descends less than this is treated as though it did, so that it meets the ground. */
const LEAST_DESCENT_DEGREES = 5;

/** @param {import("../server.js").Scene} scene */
export const isPlanet = ({bounds_lonlat: [west, , east]}) => east - west >= 359;

export class World {
  /** @param {import("../server.js").Scene} scene */
  constructor(scene) {
    const [west, south, east, north] = scene.bounds_lonlat;
    this.isCurved = scene.surface === "sphere";
    this.isPlanet = isPlanet(scene);
    this.middle = {lon: (west + east) / 2, lat: (south + north) / 2};
    const diagonalDegrees = Math.hypot((east - west) * cos(this.middle.lat), north - south);
    const diagonalMetres = EARTH_RADIUS_METRES * diagonalDegrees * Math.PI / 180;
    this.farthestMetres = clamp(1.5 * diagonalMetres, 3000, 6 * EARTH_RADIUS_METRES);
    // The server refuses a position that is over 20 km, and over two diagonals, from the scene.
    this.reachMetres = Math.max(1.9 * diagonalMetres, 19_000);
  }

  /**
   * The nearest place that the server accepts.
   * @param {Place} place
   * @returns {Place}
   */
  nearest(place) {
    const {heading, metres} = course(this.middle, place);
    const {lon, lat} = metres > this.reachMetres ? travelled(this.middle, heading, this.reachMetres) : place;
    return {lon: wrapped(lon, 0), lat};
  }

  /**
   * The straight line from one position to another, along the axes of the first.
   * @param {Position} from
   * @param {Position} to
   * @returns {Vector}
   */
  offset(from, to) {
    const {heading, metres} = course(from, to);
    if (!this.isCurved) return vectorOf(heading, metres, to.altitude - from.altitude);
    const [arcRadians, radius] = [metres / EARTH_RADIUS_METRES, EARTH_RADIUS_METRES + to.altitude];
    const up = radius * Math.cos(arcRadians) - EARTH_RADIUS_METRES - from.altitude;
    return vectorOf(heading, radius * Math.sin(arcRadians), up);
  }

  /**
   * Solves `offset` for its end.
   * @param {Position} from
   * @param {Vector} offset
   * @returns {Position}
   */
  endOf(from, offset) {
    const {heading, across, up} = partsOf(offset);
    const above = EARTH_RADIUS_METRES + from.altitude + up;
    const metres = this.isCurved ? EARTH_RADIUS_METRES * Math.atan2(across, above) : across;
    const {lon, lat} = travelled(from, heading, metres);
    return {lon, lat, altitude: (this.isCurved ? Math.hypot(across, above) : above) - EARTH_RADIUS_METRES};
  }

  /**
   * Solves `offset` for its start. An offset that would pass by a globe is taken to touch its side.
   * @param {Position} to
   * @param {Vector} offset
   * @returns {Position}
   */
  startOf(to, offset) {
    const {heading, across, up} = partsOf(offset);
    if (!this.isCurved) return {...origin(to, heading, across), altitude: to.altitude - up};
    const radius = EARTH_RADIUS_METRES + to.altitude;
    const arcRadians = Math.asin(Math.min(across / radius, 1));
    const altitude = radius * Math.cos(arcRadians) - up - EARTH_RADIUS_METRES;
    return {...origin(to, heading, EARTH_RADIUS_METRES * arcRadians), altitude};
  }

  /**
   * Metres along a line of sight until it has come down from one altitude to another, or has passed the globe.
   * @param {Vector} direction
   * @param {number} high
   * @param {number} low
   */
  metresDown(direction, high, low) {
    const descent = Math.max(-resized(direction, 1)[2], sin(LEAST_DESCENT_DEGREES));
    if (!this.isCurved) return (high - low) / descent;
    const [outer, inner] = [high, low].map((altitude) => EARTH_RADIUS_METRES + altitude);
    return outer * descent - Math.sqrt(Math.max(inner ** 2 - outer ** 2 * (1 - descent ** 2), 0));
  }

  /**
   * The highest pitch at which a camera this far from the ground still has it well in sight.
   * @param {number} metres
   */
  highestPitch(metres) {
    return this.isCurved ? -90 * Math.min(Math.sqrt(metres / (1.2 * EARTH_RADIUS_METRES)), 1) : 0;
  }
}
