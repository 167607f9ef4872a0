// A camera that circles a target, and its moves. Pure functions.
import {EARTH_RADIUS_METRES, along, clamp, cos, sin, travelled, wrapped} from "./globe.js";

/** @typedef {import("./globe.js").Pose & {distance: number}} Orbit The target's pose, and metres to it. */

/**
 * @param {Orbit} orbit
 * @param {number} heading Degrees to add.
 * @param {number} pitch
 * @returns {Orbit}
 */
export function turned(orbit, heading, pitch) {
  return {...orbit, heading: orbit.heading + heading, pitch: orbit.pitch + pitch};
}

/**
 * Slides over the ground. On a globe north stays where it is, until the camera passes over a pole.
 * @param {Orbit} orbit
 * @param {number} right In radians of the picture.
 * @param {number} up
 * @returns {Orbit}
 */
export function panned(orbit, right, up) {
  const ahead = up / Math.max(Math.abs(sin(orbit.pitch)), 0.35); // The ground is foreshortened.
  const heading = orbit.heading + Math.atan2(right, ahead) * 180 / Math.PI;
  const {lon, lat} = travelled(orbit, heading, orbit.distance * Math.hypot(right, ahead));
  const overPole = Math.abs(lon - orbit.lon) > 90;
  return {...orbit, lon, lat, heading: orbit.heading + (overPole ? lon - orbit.lon : 0) * Math.sign(lat)};
}

/**
 * @param {Orbit} orbit
 * @param {number} factor Above 1 to come nearer.
 * @returns {Orbit}
 */
export function zoomed(orbit, factor) {
  return {...orbit, distance: orbit.distance / factor};
}

/**
 * The view parameters, to about a tenth of a pixel.
 * @param {Orbit} orbit
 */
export function parametersOf(orbit) {
  const decimals = clamp(Math.ceil(4 - Math.log10(orbit.distance)), 0, 3);
  const rounded = (/** @type {number} */ value, places = decimals) => String(Number(value.toFixed(places)));
  return {
    target: [rounded(orbit.lon, decimals + 5), rounded(orbit.lat, decimals + 5), rounded(orbit.altitude)].join(),
    target_above: "sea",
    distance: rounded(orbit.distance),
    heading: rounded(orbit.heading < 359.995 ? orbit.heading : 0, 2),
    pitch: rounded(orbit.pitch, 2),
  };
}

/** Where a camera may go in a scene. */
export class Range {
  /** @param {import("./server.js").Scene} scene */
  constructor(scene) {
    const [west, south, east, north] = scene.bounds_lonlat;
    this.curved = scene.surface === "sphere";
    this.isPlanet = east - west >= 359;
    this.middle = {lon: (west + east) / 2, lat: (south + north) / 2};
    this.reach = {lon: 0.6 * (east - west) + 0.01, lat: 0.6 * (north - south) + 0.01};
    const diagonalDegrees = Math.hypot((east - west) * cos(this.middle.lat), north - south);
    this.farthestMetres = Math.max(1.5 * EARTH_RADIUS_METRES * diagonalDegrees * Math.PI / 180, 3000);
  }

  /** @param {import("./globe.js").Place} place */
  holds({lon, lat}) {
    return Math.abs(wrapped(lon - this.middle.lon, 0)) <= this.reach.lon &&
      Math.abs(lat - this.middle.lat) <= this.reach.lat;
  }

  /**
   * The nearest place that a camera may look at.
   * @param {import("./globe.js").Place} place
   */
  nearest({lon, lat}) {
    const {middle, reach} = this;
    return {
      lon: wrapped(middle.lon + clamp(wrapped(lon - middle.lon, 0), -reach.lon, reach.lon), 0),
      lat: clamp(clamp(lat, middle.lat - reach.lat, middle.lat + reach.lat), -89.9, 89.9),
    };
  }

  /**
   * The nearest orbit that is allowed. The further it is from a globe, the more it must look down.
   * @param {Orbit} orbit
   * @returns {Orbit}
   */
  confined(orbit) {
    const distance = clamp(orbit.distance, 1, this.farthestMetres);
    const inSpace = this.curved ? Math.min(Math.sqrt(distance / (3 * EARTH_RADIUS_METRES)), 1) : 0;
    return {
      ...this.nearest(orbit),
      altitude: orbit.altitude,
      heading: wrapped(orbit.heading, 180),
      pitch: clamp(orbit.pitch, -90, 70 - 160 * inSpace),
      distance,
    };
  }

  /** @param {Orbit} orbit */
  eyeOf(orbit) {
    const eye = along(orbit, -orbit.distance, this.curved);
    return {...eye, lon: wrapped(eye.lon, 0)};
  }

  /**
   * The orbit of an eye round what it sees at a distance, or round a nearer point if that is off the scene.
   * @param {import("./globe.js").Pose} eye
   * @param {number} metres
   * @returns {Orbit}
   */
  orbitOf(eye, metres) {
    let distance = metres;
    while (distance > 1 && !this.holds(along(eye, distance, this.curved))) distance *= 0.8;
    if (distance <= 1) distance = metres;
    return {...along(eye, distance, this.curved), distance};
  }
}
