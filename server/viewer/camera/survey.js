// Asks the server where a camera is, and what it sees.
import {askJson, scenePath, urlOf} from "../server.js";
import {CRS} from "../shot.js";
import {pick, sizeWithin, stage} from "../stage.js";
import {AHEAD, TREE_TOPS_METRES, fromCamera, heightOf, isOrthographic, rayOf} from "./camera.js";
import {clamp} from "./globe.js";
import {lengthOf, resized} from "./vectors.js";

/** @typedef {import("./camera.js").Camera} Camera */
/** @typedef {import("./globe.js").Position} Position */
/** @typedef {import("../shot.js").Shot} Shot */
/**
 * What a move holds on to.
 * @typedef {object} Anchor
 * @property {Position} point On the line of sight. Behind a tree it is the ground, if that is near.
 * @property {boolean} isGround Whether that point is known to be on the ground.
 * @property {Position | null} surface The first thing on that line. It is null for the sky, and in a guess.
 * @property {import("./globe.js").Place | null} trunk The foot of the tree that is there.
 */

/** An eye that is lower than this is taken to be standing. */
const TALLEST_STANDING_METRES = 3;
const FARTHEST_BEHIND_TREE_METRES = 60;

export class Survey {
  /** @param {import("./world.js").World} world */
  constructor(world) {
    this.world = world;
  }

  /**
   * The altitude of the ground or the water.
   * @param {Shot} shot
   * @param {import("./globe.js").Place} place
   * @param {AbortSignal} [signal]
   * @returns {Promise<number>}
   */
  async groundAt(shot, place, signal) {
    const {lon, lat} = this.world.nearest(place);
    const {year} = shot.inForce(); // Roads reshape the ground.
    const query = {at: `${lon.toFixed(8)},${lat.toFixed(8)}`, crs: CRS, ...(year && {year})};
    return (await askJson(urlOf(scenePath(shot.scene, "elevation"), query), {signal})).elevation;
  }

  /**
   * @param {Shot} shot
   * @param {AbortSignal} [signal]
   * @returns {Promise<Camera>}
   */
  async locate(shot, signal) {
    const tiny = {...sizeWithin(1000), quality: "draft", layer: "color"};
    const {camera: found, height} = await (await shot.ask("render.json", tiny, signal)).json();
    const {position: [lon, lat, altitude], heading, projection} = found;
    const {roll = 0, span} = shot.inForce();
    const ground = await this.groundAt(shot, {lon, lat}, signal);
    const clearance = clamp(altitude - ground, 0.05, TREE_TOPS_METRES);
    const pitch = Number(found.pitch.toFixed(2));
    const eye = {lon, lat, altitude, heading, pitch, roll: Number(roll), projection, span: 0, ground, clearance};
    const camera = {...eye, stands: projection !== "orthographic" && clearance < TALLEST_STANDING_METRES};
    if (!isOrthographic(camera)) return camera;
    const spanMetres = Number(span) || height / found.intrinsics[1][1] * stage.clientWidth / stage.clientHeight;
    return {...camera, ...await this.middleOf(shot, camera, signal), span: spanMetres};
  }

  /**
   * Where the axis of an orthographic camera meets the scene. The server may have put its eye any way back.
   * @param {Shot} shot
   * @param {Camera} camera
   * @param {AbortSignal} [signal]
   */
  async middleOf(shot, camera, signal) {
    if (camera.pitch === -90) return {altitude: camera.ground};
    const {depth} = await pick(shot, {x: stage.clientWidth / 2, y: stage.clientHeight / 2}, signal);
    return this.world.endOf(camera, fromCamera(camera, [0, 0, depth ?? heightOf(camera)]));
  }

  /**
   * What would be at a point of the picture if the ground were level. It serves until the server has answered.
   * @param {Camera} camera
   * @param {import("./camera.js").Sight} sight
   * @returns {Anchor}
   */
  guess(camera, sight) {
    const ray = rayOf(camera, sight);
    const metres = this.world.metresDown(ray, camera.ground + heightOf(camera), camera.ground);
    const point = isOrthographic(camera) ? camera : this.world.endOf(camera, resized(ray, metres));
    return {point, isGround: false, surface: null, trunk: null};
  }

  /**
   * @param {Shot} shot It has the camera's parameters.
   * @param {Camera} camera
   * @param {import("./rig.js").Aim} aim
   * @param {AbortSignal} [signal]
   * @returns {Promise<Anchor>}
   */
  async anchor(shot, camera, {pixel, sight}, signal) {
    const {position, plant} = await pick(shot, pixel, signal);
    if (!position) return this.guess(camera, this.world.highestPitch(heightOf(camera)) < -20 ? AHEAD : sight);
    const surface = {lon: position[0], lat: position[1], altitude: position[2]};
    const ray = isOrthographic(camera) ? rayOf(camera, AHEAD) : this.world.offset(camera, surface);
    const tallMetres = Math.max(surface.altitude - await this.groundAt(shot, surface, signal), 0);
    const behindMetres = tallMetres < 1 ? 0 : tallMetres * lengthOf(ray) / Math.max(-ray[2], 1e-6);
    return {
      point: this.world.endOf(surface, resized(ray, Math.min(behindMetres, FARTHEST_BEHIND_TREE_METRES))),
      isGround: behindMetres < FARTHEST_BEHIND_TREE_METRES,
      surface,
      trunk: plant && {lon: plant.x, lat: plant.y},
    };
  }
}
