// Ties an orbit to the view's parameters and to the scene's ground.
import {Range, parametersOf} from "./orbit.js";
import {askJson, scenePath, urlOf} from "./server.js";
import {middle, pick, rough, sizeWithin, stage} from "./stage.js";
import {CRS} from "./view.js";

/** @typedef {import("./orbit.js").Orbit} Orbit */

/** A walker turns round something near, not round the mountain behind it. */
const FARTHEST_PIVOT_IN_EYE_HEIGHTS = 30;
/** From here on, a planet looks like a ball. */
const GLOBE_METRES = 1_000_000;
/** The focal length of the default lens, in heights of the picture. */
const USUAL_FOCAL_LENGTH = 0.5 / Math.tan(Math.PI / 8);

/** Fires "move" when its orbit changes. */
export class Rig extends EventTarget {
  /** @param {import("./view.js").View} view */
  constructor(view) {
    super();
    this.view = view;
    this.range = new Range(view.scene);
    /** @type {Orbit | null} Null until the server has said where a saved view stands. */
    this.orbit = null;
    /** @type {((orbit: Orbit) => Orbit)[]} The moves made until then. */
    this.waiting = [];
    this.focalLength = USUAL_FOCAL_LENGTH;
    this.heightsPerMetre = 0; // Of an orthographic picture that has no span.
    this.eyeHeightMetres = 0;
    this.moved = false;
    this.anchored = false;
    view.on("open", () => {
      Object.assign(this, {range: new Range(view.scene), orbit: null, waiting: [], moved: false});
      this.anchored = false;
    });
  }

  seesGlobe() {
    return this.range.isPlanet && (this.orbit?.distance ?? Infinity) > GLOBE_METRES;
  }

  /** Pixels of the stage for each metre; null in perspective, where that depends on the distance. */
  orthographicScale() {
    const {projection, span} = this.view.inForce();
    if (projection !== "orthographic") return null;
    return Number(span) ? stage.clientWidth / Number(span) : this.heightsPerMetre * stage.clientHeight;
  }

  /** @param {(orbit: Orbit) => Orbit} change */
  move(change) {
    if (!this.orbit) {
      this.waiting.push(change);
      return;
    }
    this.orbit = this.range.confined(change(this.orbit));
    this.moved = true;
    this.anchored = false;
    const flattened = this.view.inForce().projection === "orthographic";
    const lens = flattened && {projection: "perspective", span: null};
    this.view.change({eye: null, eye_above: null, ...parametersOf(this.orbit), ...lens});
    this.dispatchEvent(new Event("move"));
  }

  /**
   * Metres above the sea of the ground or the water.
   * @param {import("./globe.js").Place} place
   * @param {AbortSignal} [signal]
   * @returns {Promise<number>}
   */
  async groundAt({lon, lat}, signal) {
    const url = urlOf(scenePath(this.view.scene, "elevation"), {at: `${lon},${lat}`, crs: CRS});
    const {elevation} = await askJson(url, {signal});
    return this.range.isPlanet ? Math.max(elevation, 0) : elevation;
  }

  /**
   * Lifts a camera whose eye or target was moved into the ground, so that a zoom slows down before it lands.
   * @param {AbortSignal} signal
   * @returns {Promise<import("./server.js").Query>} A camera that is clear of it, though more moves came since.
   */
  async clearGround(signal) {
    const {orbit} = this;
    if (!orbit || !this.moved) return {};
    this.moved = false;
    const eye = this.range.eyeOf(orbit);
    const [underEye, underTarget] = await Promise.all([eye, orbit].map((place) => this.groundAt(place, signal)));
    // The margin grows, since the Earth's flattening puts the true eye a little way off.
    const lift = Math.max(underEye + 1 + 0.005 * orbit.distance - eye.altitude, underTarget - orbit.altitude);
    if (lift <= 0) return parametersOf(orbit);
    const altitude = orbit.altitude + 1.02 * lift + 0.01; // On a globe, the eye rises less than its target.
    this.move((latest) => ({...latest, altitude: Math.max(latest.altitude, altitude)}));
    return parametersOf({...orbit, altitude});
  }

  /**
   * Puts the orbit's target on what is in the middle of the picture. The picture stays as it is.
   * @param {AbortSignal} signal
   */
  async anchor(signal) {
    if (this.anchored) return;
    const {orbit} = this;
    const eye = orbit ? this.range.eyeOf(orbit) : await this.locateEye(signal);
    const [ground, {depth}] = await Promise.all([
      this.groundAt(eye, signal), pick(this.view, middle(), rough(), signal)]);
    if (this.orbit !== orbit) return;
    this.eyeHeightMetres = Math.max(eye.altitude - ground, 1);
    const farthest = FARTHEST_PIVOT_IN_EYE_HEIGHTS * this.eyeHeightMetres;
    const distance = depth ?? orbit?.distance ?? Math.max(this.eyeHeightMetres, 50);
    this.orbit = this.range.orbitOf(eye, Math.min(distance, farthest));
    this.anchored = true;
    this.dispatchEvent(new Event("move"));
    for (const change of this.waiting.splice(0)) this.move(change);
  }

  /**
   * Also learns the lens.
   * @param {AbortSignal} signal
   * @returns {Promise<import("./globe.js").Pose>}
   */
  async locateEye(signal) {
    const tiny = {...sizeWithin(1000), quality: "draft", layer: "color"};
    const {camera, height} = await (await this.view.ask("render.json", tiny, signal)).json();
    const [lon, lat, altitude] = camera.position;
    const hasLens = camera.projection === "perspective";
    this.focalLength = hasLens ? camera.intrinsics[0][0] / height : USUAL_FOCAL_LENGTH;
    this.heightsPerMetre = camera.projection === "orthographic" ? camera.intrinsics[0][0] / height : 0;
    return {lon, lat, altitude, heading: camera.heading, pitch: camera.pitch};
  }
}
