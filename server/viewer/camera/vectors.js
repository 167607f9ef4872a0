// Vectors of three numbers. Unless a function says otherwise, they are metres east, north and up.
import {cos, degrees, sin} from "./globe.js";

/** @typedef {number[]} Vector */

/** @param {Vector} vector */
export const lengthOf = (vector) => Math.hypot(...vector);

/**
 * @param {Vector} vector
 * @param {number} length
 */
export const resized = (vector, length) => vector.map((part) => part * length / lengthOf(vector));

/**
 * @param {Vector} one
 * @param {Vector} other
 */
export const dot = (one, other) => one.reduce((sum, part, axis) => sum + part * other[axis], 0);

/**
 * The sum of several vectors, each times its weight.
 * @param {Vector[]} vectors
 * @param {number[]} weights
 */
export const combined = (vectors, weights) =>
  [0, 1, 2].map((axis) => dot(vectors.map((vector) => vector[axis]), weights));

/**
 * @param {number} heading
 * @param {number} across
 * @param {number} up
 * @returns {Vector}
 */
export const vectorOf = (heading, across, up) => [across * sin(heading), across * cos(heading), up];

/**
 * The inverse of `vectorOf`.
 * @param {Vector} vector
 */
export const partsOf = ([east, north, up]) =>
  ({heading: degrees(Math.atan2(east, north)), across: Math.hypot(east, north), up});
