// Geometry on a sphere of the Earth's size. Angles are degrees.

/** @typedef {{lon: number, lat: number}} Place */
/** @typedef {Place & {altitude: number}} Position Its altitude is in metres above the sea. */

export const EARTH_RADIUS_METRES = 6_371_009;

/** @param {number} angle */
export const sin = (angle) => Math.sin(angle * Math.PI / 180);
/** @param {number} angle */
export const cos = (angle) => Math.cos(angle * Math.PI / 180);
/** @param {number} radians */
export const degrees = (radians) => radians * 180 / Math.PI;

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/**
 * The same direction, within 180 of `middle`.
 * @param {number} angle
 * @param {number} middle
 */
export const wrapped = (angle, middle) => angle - 360 * Math.round((angle - middle) / 360);

/**
 * Where a great circle leads, and its heading there.
 * @param {Place} from
 * @param {number} heading
 * @param {number} metres At sea level; backwards if negative.
 */
export function travelled(from, heading, metres) {
  const arc = degrees(metres / EARTH_RADIUS_METRES);
  const outward = cos(from.lat) * cos(arc) - sin(from.lat) * sin(arc) * cos(heading);
  const east = sin(arc) * sin(heading);
  const polar = sin(from.lat) * cos(arc) + cos(from.lat) * sin(arc) * cos(heading);
  const northward = cos(from.lat) * cos(arc) * cos(heading) - sin(from.lat) * sin(arc);
  return {
    lon: from.lon + degrees(Math.atan2(east, outward)),
    lat: degrees(Math.atan2(polar, Math.hypot(east, outward))),
    heading: degrees(Math.atan2(cos(from.lat) * sin(heading), northward)),
  };
}

/**
 * The heading and the metres from one place to another.
 * @param {Place} from
 * @param {Place} to
 */
export function course(from, to) {
  const turn = to.lon - from.lon;
  const east = cos(to.lat) * sin(turn);
  const north = cos(from.lat) * sin(to.lat) - sin(from.lat) * cos(to.lat) * cos(turn);
  const up = sin(from.lat) * sin(to.lat) + cos(from.lat) * cos(to.lat) * cos(turn);
  return {
    heading: degrees(Math.atan2(east, north)),
    metres: EARTH_RADIUS_METRES * Math.atan2(Math.hypot(east, north), up),
  };
}

/**
 * The place from which a heading leads to another place. Close to a pole there may be none, and this is the nearest.
 * @param {Place} to
 * @param {number} heading At the start.
 * @param {number} metres
 * @returns {Place}
 */
export function origin(to, heading, metres) {
  const arc = degrees(metres / EARTH_RADIUS_METRES);
  const [up, north] = [cos(arc), sin(arc) * cos(heading)];
  const exact = degrees(Math.asin(clamp(sin(to.lat) / Math.hypot(up, north), -1, 1)) - Math.atan2(north, up));
  const lat = clamp(exact, -89.9, 89.9);
  return {lon: to.lon - travelled({lon: 0, lat}, heading, metres).lon, lat};
}
