// What a user can do with the camera. Each command picks the move that suits one that flies, stands or draws a map.
import {isPanoramic} from "../parameters.js";
import {middle, sightOf, stage, unitPixels} from "../stage.js";
import {heightOf, isMap, isOrthographic} from "./camera.js";
import {slid} from "./charting.js";
import {landed, orbited, overlooking, panned, zoomed} from "./flying.js";
import {clamp, course, degrees, travelled} from "./globe.js";
import {lengthOf, partsOf} from "./vectors.js";
import {TAKE_OFF_METRES, approached, risen, walked} from "./walking.js";

/** @typedef {import("./camera.js").Camera} Camera */
/** @typedef {import("./survey.js").Anchor} Anchor */
/** @typedef {import("../stage.js").Point} Point */

const ORBIT_DEGREES_PER_PIXEL = 0.2;
/** From here on, a planet looks like a ball. */
const GLOBE_METRES = 1_000_000;
/** Someone on foot who drags the picture moves things that are this far away along with the pointer. */
const WALKERS_REACH_METRES = 15;
/** A zoom looks again at what is under the pointer once it has come this many times nearer or further. */
const LONGEST_ZOOM_FACTOR = 8;
const STILL_PIXELS = 4;
/** A wheel that is still turning when the camera lands must rest this long before it walks on. */
const ZOOM_PAUSE_MS = 700;
/** Each step replays the whole gesture, so a very long one is split. */
const MOST_STEPS = 600;
const NEAREST_OVERLOOK_METRES = 90;
const CLEAR_OF_TRUNK_METRES = 2;

/** @param {Camera} camera */
const turnsInPlace = (camera) => camera.stands || isPanoramic(camera.projection);

/**
 * A map becomes a plain view. A panorama stays one.
 * @param {Camera} camera
 */
const withEye = (camera) => isOrthographic(camera) ? {...camera, projection: "perspective"} : camera;

/**
 * Stands where a line of sight ends, but not inside a trunk.
 * @param {Camera} camera
 * @param {Anchor} anchor
 */
function standingAt(camera, {surface, trunk}) {
  if (!surface) return camera;
  const isInTrunk = trunk && course(trunk, surface).metres < CLEAR_OF_TRUNK_METRES;
  const spot = isInTrunk ? travelled(trunk, camera.heading + 90, CLEAR_OF_TRUNK_METRES) : surface;
  return keepingPanorama(camera, landed(withEye(camera), {...spot, altitude: surface.altitude}));
}

/**
 * A panorama's pitch is not its user's to change, since a tilt makes a wave of its horizon.
 * @param {Camera} before
 * @param {Camera} after
 */
const keepingPanorama = (before, after) => isPanoramic(before.projection) ? {...after, pitch: before.pitch} : after;

export class Pilot {
  /** @param {import("./rig.js").Rig} rig */
  constructor(rig) {
    this.rig = rig;
    /** @type {{name: string, move: import("./rig.js").Move, steps: any[]} | null} */
    this.gesture = null;
    this.zooming = {at: middle(), factor: 1, onFoot: false, time: -Infinity, count: 0};
  }

  /** A globe and a map are dragged, and not circled. */
  prefersPanning() {
    const {camera, world} = this.rig;
    return Boolean(camera && (isMap(camera) || (world.isPlanet && heightOf(camera) > GLOBE_METRES)));
  }

  /** @param {Point} pixel */
  aimAt(pixel) {
    return {pixel, sight: sightOf(this.rig.view.inForce(), pixel)};
  }

  /**
   * Adds a step to the gesture under way if that has the same name, or else begins another.
   * @template Step
   * @param {{name: string, at?: Point}} gesture With the point of the picture that it holds on to.
   * @param {Step} step
   * @param {(camera: Camera, anchor: Anchor, steps: Step[]) => Camera} follow
   */
  step({name, at}, step, follow) {
    const last = this.gesture;
    const current = last?.name === name && last.steps.length < MOST_STEPS && this.rig.canAmend(last.move) ? last : null;
    const steps = [...current?.steps ?? [], step];
    /** @type {import("./rig.js").Path} */
    const path = (camera, anchor) => keepingPanorama(camera, follow(camera, anchor, steps));
    if (current) this.rig.amend(current.move, path);
    this.gesture = {name, steps, move: current?.move ?? this.rig.begin(path, at && this.aimAt(at))};
  }

  /**
   * Drags that follow each other are one gesture, so they keep one pivot and can undo each other.
   * @param {number} right Pixels.
   * @param {number} down
   */
  turn(right, down) {
    const {camera: now, view, world} = this.rig;
    const lensDegreesPerPixel = degrees(1 / unitPixels(view.inForce()));
    const needsPivot = !now || !(turnsInPlace(now) || isOrthographic(now));
    this.step({name: "turn", at: needsPivot ? middle() : undefined}, {right, down}, (camera, anchor, drags) => {
      // Someone who turns their head drags the view along. In an orbit, the scene turns with the pointer.
      const rate = turnsInPlace(camera) ? -lensDegreesPerPixel : ORBIT_DEGREES_PER_PIXEL;
      const highest = isMap(camera) ? -90 : isOrthographic(camera) ? 0 : 90;
      const aim = {
        heading: drags.reduce((heading, drag) => heading + rate * drag.right, camera.heading),
        pitch: drags.reduce((pitch, drag) => clamp(pitch - rate * drag.down, -90, highest), camera.pitch),
      };
      return turnsInPlace(camera) || isOrthographic(camera) ? {...camera, ...aim} : orbited(world, camera, anchor, aim);
    });
  }

  /**
   * Takes what is at one point of the picture to another, and scales it. Dragging, pinching and the wheel all do that.
   * @param {string} name The same for each step of one gesture.
   * @param {{from: Point, to: Point, factor: number, endsOnLanding?: boolean}} step
   */
  grab(name, step) {
    const lens = this.rig.view.inForce();
    const at = lens.projection === "orthographic" ? undefined : step.from;
    this.step({name, at}, step, (camera, anchor, steps) => {
      const sights = [steps[0].from, steps[steps.length - 1].to].map((point) => sightOf(lens, point));
      const factor = steps.reduce((product, each) => product * each.factor, 1);
      if (camera.stands && step.endsOnLanding && factor > 1) return camera;
      return this.grabbed(camera, anchor, sights, factor);
    });
  }

  /**
   * @param {Camera} camera
   * @param {Anchor} anchor
   * @param {import("./camera.js").Sight[]} sights From where, and to where.
   * @param {number} factor
   */
  grabbed(camera, anchor, sights, factor) {
    const [{world}, [from, to]] = [this.rig, sights];
    if (isOrthographic(camera)) return slid(world, camera, sights, factor);
    if (camera.stands) {
      const {heading, across} = partsOf([from.right - to.right, from.up - to.up, 0]);
      const moved = walked(camera, camera.heading + heading, across * WALKERS_REACH_METRES);
      return approached(world, moved, anchor, {sight: to, factor});
    }
    const moved = from.right === to.right && from.up === to.up ? camera : panned(world, camera, anchor, sights);
    return factor === 1 ? moved : zoomed(world, moved, anchor, factor);
  }

  /**
   * @param {Point} at
   * @param {number} factor Above 1 to come nearer.
   */
  zoom(at, factor) {
    const [last, time] = [this.zooming, performance.now()];
    const onFoot = time - last.time < ZOOM_PAUSE_MS ? last.onFoot : Boolean(this.rig.camera?.stands);
    const goesOn = onFoot === last.onFoot && Math.hypot(at.x - last.at.x, at.y - last.at.y) <= STILL_PIXELS &&
      Math.max(last.factor, 1 / last.factor) <= LONGEST_ZOOM_FACTOR;
    this.zooming = goesOn ?
      {...last, factor: last.factor * factor, time} :
      {at, factor, onFoot, time, count: last.count + 1};
    const {at: from, count} = this.zooming;
    this.grab(`zoom ${count}`, {from, to: from, factor, endsOnLanding: !onFoot});
  }

  /**
   * Pans by a step that needs no answer from the server, so that a key can repeat it.
   * @param {number} right Pixels.
   * @param {number} down
   */
  nudge(right, down) {
    const [lens, from] = [this.rig.view.inForce(), middle()];
    const sights = [from, {x: from.x + right, y: from.y + down}].map((point) => sightOf(lens, point));
    this.step({name: "nudge"}, sights, (start, _, steps) =>
      steps.reduce((camera, each) => this.grabbed(camera, this.rig.survey.guess(camera, each[0]), each, 1), start));
  }

  /** @param {{turn: number, bearing: number, metres: number}} stride Its bearing is in degrees from straight ahead. */
  walk(stride) {
    this.step({name: "walk"}, stride, (start, _, strides) => strides.reduce((camera, {turn, bearing, metres}) =>
      walked({...camera, heading: camera.heading + turn}, camera.heading + bearing, metres), start));
  }

  /** A camera that looks down keeps the middle of its picture. One that looks out over the land stays where it is. */
  faceNorth() {
    this.rig.begin((camera, anchor) => {
      const circles = camera.pitch < -20 && camera.projection === "perspective" && !camera.stands;
      return circles ? orbited(this.rig.world, camera, anchor, {...camera, heading: 0}) : {...camera, heading: 0};
    }, this.aimAt(middle()));
  }

  /**
   * Comes four times nearer to what is at a point of the picture, and stands there if that would be among the trees.
   * @param {Point} pixel
   */
  goTo(pixel) {
    if (this.rig.camera && isOrthographic(this.rig.camera)) {
      const sights = [pixel, middle()].map((point) => this.aimAt(point).sight);
      this.rig.begin((camera) => slid(this.rig.world, camera, sights, 4));
      return;
    }
    this.rig.begin((camera, anchor) => {
      const metres = lengthOf(this.rig.world.offset(camera, anchor.point));
      if (turnsInPlace(camera) || metres < 1.5 * NEAREST_OVERLOOK_METRES) return standingAt(camera, anchor);
      if (!anchor.surface) return camera;
      return overlooking(this.rig.world, camera, anchor.surface, Math.max(metres / 4, NEAREST_OVERLOOK_METRES));
    }, this.aimAt(pixel));
  }

  /** @param {Point} pixel */
  standAt(pixel) {
    this.rig.begin(standingAt, this.aimAt(pixel));
  }

  takeOff() {
    this.rig.begin((camera) => keepingPanorama(camera, risen(this.rig.world, camera, TAKE_OFF_METRES)));
  }

  /**
   * Goes to a place, and goes on standing, flying or drawing a map there.
   * @param {import("./globe.js").Position} spot
   * @param {number} farthestMetres How far from it a flying camera may be.
   */
  travelTo(spot, farthestMetres) {
    this.rig.begin((camera, anchor) => {
      if (isOrthographic(camera)) return {...camera, ...spot};
      if (camera.stands) return landed(camera, spot);
      const metres = Math.min(lengthOf(this.rig.world.offset(camera, anchor.point)), farthestMetres);
      const moved = overlooking(this.rig.world, camera, spot, Math.max(metres, TAKE_OFF_METRES));
      return isPanoramic(camera.projection) ? {...camera, ...spot, altitude: spot.altitude + heightOf(camera)} : moved;
    });
  }

  /**
   * A map shows about what the view did, from above. The other projections share one eye.
   * @param {string} projection
   */
  project(projection) {
    const {world} = this.rig;
    const widthsPerDistance = stage.clientWidth / unitPixels({});
    this.rig.begin((camera, {point}) => {
      if (camera.projection === projection) return camera;
      if (projection === "orthographic") {
        const isSteep = camera.pitch < -10 && !turnsInPlace(camera);
        const {lon, lat, altitude} = isSteep ? point : {...camera, altitude: camera.ground};
        const metres = Math.max(lengthOf(world.offset(camera, {lon, lat, altitude})), TAKE_OFF_METRES);
        const span = widthsPerDistance * metres;
        return {...camera, lon, lat, altitude, projection, span, heading: 0, pitch: -90, stands: false};
      }
      const eye = isOrthographic(camera) ? overlooking(world, camera, camera, camera.span / widthsPerDistance) : camera;
      if (projection === "fisheye") return {...eye, projection, heading: 0, pitch: 90};
      return {...eye, projection, pitch: isOrthographic(camera) && !isPanoramic(projection) ? eye.pitch : 0};
    }, projection === "orthographic" ? this.aimAt(middle()) : undefined);
  }
}
