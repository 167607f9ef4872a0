// Keeps the camera. A move takes effect at once, on a guess at the ground, and the server's answer then corrects it.
import {isPanoramic} from "../parameters.js";
import {Problem} from "../server.js";
import {AHEAD, TREE_TOPS_METRES, heightOf, overGround, parametersOf} from "./camera.js";
import {Survey} from "./survey.js";
import {World} from "./world.js";

/** @typedef {import("./camera.js").Camera} Camera */
/** @typedef {import("./survey.js").Anchor} Anchor */
/** @typedef {import("../shot.js").Shot} Shot */
/** @typedef {{pixel: import("../stage.js").Point, sight: import("./camera.js").Sight}} Aim */
/** @typedef {(camera: Camera, anchor: Anchor) => Camera} Path */
/**
 * A whole gesture so far, such as a drag. It always starts again from where the camera was before it, so a drag that
 * comes back undoes itself.
 * @typedef {object} Move
 * @property {Path} path
 * @property {Aim} [aim] The point of the picture that it holds on to, if the server must be asked what is there.
 * @property {Anchor} [anchor] The answer.
 * @property {Camera} [end] Where it leads, once the ground there is known.
 * @property {{resolve: (shot: Shot) => void, reject: (reason: Error) => void}[]} waiting For that end.
 */

/** Fires "move" whenever its camera changes, and "settle" when the server has said where that is. */
export class Rig extends EventTarget {
  /** @param {import("../view.js").View} view */
  constructor(view) {
    super();
    this.view = view;
    this.survey = new Survey(new World(view.scene));
    /** @type {Camera | null} Where the first move starts. It is null until the server has located the view. */
    this.start = null;
    /** @type {Move[]} */
    this.moves = [];
    /** @type {Camera | null} The one that the view's parameters describe. */
    this.placed = null;
    /** @type {Camera | null} The best guess at where all the moves lead. */
    this.camera = null;
    /** @type {import("./globe.js").Position | null} What the last move holds on to. */
    this.focus = null;
    view.on("open", () => this.forget());
  }

  get world() {
    return this.survey.world;
  }

  forget() {
    const waiting = this.moves.flatMap((move) => move.waiting);
    for (const {reject} of waiting) reject(new DOMException("Another view was opened", "AbortError"));
    this.survey = new Survey(new World(this.view.scene));
    this.start = this.placed = this.camera = this.focus = null;
    this.moves = [];
  }

  /**
   * @param {Path} path
   * @param {Aim} [aim]
   */
  begin(path, aim) {
    /** @type {Move} */
    const move = {path, aim, waiting: []};
    this.moves.push(move);
    this.amend(move, path);
    return move;
  }

  /** @param {Move} move */
  canAmend(move) {
    return move === this.moves[this.moves.length - 1] && !move.waiting.length;
  }

  /**
   * @param {Move} move
   * @param {Path} path
   */
  amend(move, path) {
    Object.assign(move, {path, end: undefined});
    this.foresee();
    this.view.change();
  }

  /**
   * The view as it is once the moves so far have settled. Later moves do not change it.
   * @returns {Promise<Shot>}
   */
  async shot() {
    const last = this.moves[this.moves.length - 1];
    if (!last || last.end) return this.view.shot();
    return new Promise((resolve, reject) => last.waiting.push({resolve, reject}));
  }

  /**
   * @param {Move} move
   * @param {Camera} start
   * @returns {{camera: Camera, anchor: Anchor}}
   */
  follow(move, start) {
    const anchor = move.anchor ?? this.survey.guess(start, move.aim?.sight ?? AHEAD);
    // Unless the move asks for it, a flying camera comes no nearer to the trees.
    const clearance = start.stands ? start.clearance : Math.min(heightOf(start), TREE_TOPS_METRES);
    const camera = move.path({...start, clearance}, anchor);
    return {camera: {...camera, ...this.world.nearest(camera)}, anchor};
  }

  foresee() {
    const {start, placed} = this;
    if (!start || !placed) return;
    this.camera = start;
    for (const move of this.moves) {
      const {camera, anchor} = this.follow(move, this.camera);
      this.camera = move.end ?? overGround(camera, placed.ground);
      this.focus = anchor.point;
    }
    this.dispatchEvent(new Event("move"));
  }

  /**
   * Works the moves out exactly, and writes the camera into the view. Only one call may be under way.
   * @param {AbortSignal} signal It must be aborted when another view opens.
   */
  async settle(signal) {
    if (!this.start) {
      const located = await this.survey.locate(this.view.shot(), signal);
      signal.throwIfAborted();
      this.start = this.placed = located;
      this.foresee();
    }
    for (const move of [...this.moves]) {
      if (!move.end) await this.settleFirst(move, this.start, signal);
      if (!move.end || this.moves.length === 1) break;
      this.start = move.end;
      this.moves.shift();
    }
    this.foresee();
    this.dispatchEvent(new Event("settle"));
    return /** @type {Camera} */ (this.placed);
  }

  /**
   * @param {Move} move
   * @param {Camera} start
   * @param {AbortSignal} signal
   */
  async settleFirst(move, start, signal) {
    const shot = this.view.shot();
    if (move.aim && !move.anchor) {
      move.anchor = await this.survey.anchor(shot, start, move.aim, signal).catch((error) => {
        // If the server refuses this view, as when a new road has buried the eye, a guess lets the user move out of it.
        if (error instanceof Problem && !error.mayPass()) return undefined;
        throw error;
      });
    }
    const [{path}, {camera}] = [move, this.follow(move, start)];
    const ground = await this.survey.groundAt(shot, camera, signal);
    signal.throwIfAborted();
    this.placed = overGround(camera, ground);
    this.view.place({...lensChange(shot, camera), ...parametersOf(this.placed)});
    if (path !== move.path) return;
    move.end = this.placed;
    for (const {resolve} of move.waiting.splice(0)) resolve(this.view.shot());
  }
}

/**
 * A panorama refuses the lens of a plain view, and a plain view that of a panorama.
 * @param {Shot} shot
 * @param {Camera} camera
 */
function lensChange(shot, {projection}) {
  const {projection: earlier = "perspective"} = shot.inForce();
  if (projection === earlier) return {};
  return {projection, ...([projection, earlier].some(isPanoramic) && {fov: null, hfov: null, focal_length: null})};
}
