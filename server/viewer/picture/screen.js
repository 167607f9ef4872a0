// Shows pictures. While the camera moves, it warps the last one at once, so that the page never waits for the server.
import {AHEAD, fromCamera, isOrthographic, toCamera} from "../camera/camera.js";
import {wrapped} from "../camera/globe.js";
import {find} from "../dom.js";
import {isPanoramic} from "../parameters.js";
import {Problem} from "../server.js";
import {middle, sightOf, stage, unitPixels} from "../stage.js";

/** @typedef {import("../camera/camera.js").Camera} Camera */
/** @typedef {import("../camera/vectors.js").Vector} Vector */

/** The view itself, and the one that it is compared with. */
const IMAGES = ["picture", "picture-before"].map((id) => find(id, HTMLImageElement));
/** A picture that would be enlarged more than this shows nothing useful, so it is dimmed instead. */
const LARGEST_WARP = 50;

/**
 * Decodes a picture before it is shown, or the stage would flash.
 * @param {Blob} blob
 */
async function decoded(blob) {
  const image = new Image();
  image.src = URL.createObjectURL(blob);
  await image.decode().catch(() => {
    URL.revokeObjectURL(image.src);
    throw new Problem("No picture", "The picture was damaged on its way here.", {status: 0});
  });
  return image.src;
}

/**
 * @param {Camera} shown
 * @param {Camera} camera
 */
function panoramaWarp(shown, camera) {
  const turn = wrapped(camera.heading - shown.heading, 0);
  if (camera.projection === "fisheye" && camera.pitch === 90) return `rotate(${turn}deg)`;
  return `translateX(${-turn / 360 * stage.clientWidth}px)`;
}

export class Screen {
  /** @param {import("../camera/rig.js").Rig} rig */
  constructor(rig) {
    this.rig = rig;
    /** @type {Camera | null} The one that drew the picture, unless that is of another view altogether. */
    this.shown = null;
    rig.addEventListener("move", () => this.warp());
    rig.view.on("open", () => {
      this.shown = null;
      this.warp();
    });
    rig.view.on("show", () => { stage.dataset.projection = rig.view.inForce().projection ?? "perspective"; });
  }

  /**
   * @param {Blob[]} blobs The view's picture, and that of the view that it is compared with, if any.
   * @param {{kind: "draft" | "sharp" | "loop", camera: Camera}} drawn
   * @param {AbortSignal} signal
   */
  async show(blobs, {kind, camera}, signal) {
    const sources = await Promise.all(blobs.map(decoded));
    if (signal.aborted) sources.forEach((source) => URL.revokeObjectURL(source));
    signal.throwIfAborted();
    IMAGES.forEach((image, index) => {
      URL.revokeObjectURL(image.src);
      if (sources[index]) image.src = sources[index];
      else image.removeAttribute("src");
      image.dataset.kind = kind;
    });
    this.shown = camera;
    this.warp();
  }

  warp() {
    const [{shown}, {camera}] = [this, this.rig];
    const transform = shown && camera?.projection === shown.projection ? this.transformOf(shown, camera) : null;
    for (const image of IMAGES) {
      image.style.transform = transform ?? "";
      image.classList.toggle("outdated", transform === null);
    }
  }

  /**
   * Treats the picture as a poster that stands where the move holds on to the scene. That is exact for the point that
   * is held, for a turn of the head, and for a map.
   * @param {Camera} shown
   * @param {Camera} camera
   * @returns {string | null} Null if the camera no longer sees the poster.
   */
  transformOf(shown, camera) {
    if (camera === shown) return "";
    if (isPanoramic(camera.projection)) return panoramaWarp(shown, camera);
    const {world, survey, focus} = this.rig;
    const depthOf = (/** @type {import("../camera/globe.js").Position} */ point) =>
      toCamera(shown, world.offset(shown, point))[2];
    const held = focus ? depthOf(focus) : 0;
    const depth = isOrthographic(shown) || held > 1 ? held : depthOf(survey.guess(shown, AHEAD).point);
    const {x, y} = middle();
    const [centre, right, down] = [{x, y}, {x: x + 1, y}, {x, y: y + 1}].map((point) =>
      this.seenAgain(shown, camera, {point, depth}));
    if (centre[2] < 1 / LARGEST_WARP) return null;
    const [across, along] = [right, down].map((next) => next.map((part, axis) => part - centre[axis]));
    const column = (/** @type {Vector} */ [u, v, w]) => [u, v, 0, w];
    return `matrix3d(${[...column(across), ...column(along), 0, 0, 1, 0, ...column(centre)]})`;
  }

  /**
   * Where one camera sees a point of another's picture, in homogeneous pixels from the middle of the stage.
   * @param {Camera} shown
   * @param {Camera} camera
   * @param {{point: import("../stage.js").Point, depth: number}} seen
   * @returns {Vector}
   */
  seenAgain(shown, camera, {point, depth}) {
    const [{world}, lens] = [this.rig, this.rig.view.inForce()];
    const {right, up} = sightOf(lens, point);
    const metresPerUnit = isOrthographic(shown) ? shown.span : depth;
    const position = world.endOf(shown, fromCamera(shown, [right * metresPerUnit, up * metresPerUnit, depth]));
    const [x, y, ahead] = toCamera(camera, world.offset(camera, position));
    const weight = isOrthographic(camera) ? camera.span : ahead;
    return [x * unitPixels(lens), -y * unitPixels(lens), weight].map((part) => part / metresPerUnit);
  }
}
