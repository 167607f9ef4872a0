// Turns the mouse, fingers and keys on the stage into moves of the camera and uses of the tool.
import {find, onClick} from "./dom.js";
import {panned, turned, zoomed} from "./orbit.js";
import {middle, stage} from "./stage.js";

/** @typedef {import("./stage.js").Point} Point */

const DEGREES_PER_PIXEL = 0.2;
const CLICK_PIXELS = 5;
const KEY_PIXELS = 40;
const ZOOM_STEP = 1.5;
/** @type {Record<string, number[]>} The drag that a key stands for. */
const ARROWS = {ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1]};
/** @type {Record<string, number>} */
const ZOOM_KEYS = {"+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP};

/** @param {MouseEvent} event */
function pointOf(event) {
  const {left, top} = stage.getBoundingClientRect();
  return {x: event.clientX - left, y: event.clientY - top};
}

/**
 * @param {Point} one
 * @param {Point} other
 */
const apart = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

export class Gestures {
  /**
   * @param {import("./rig.js").Rig} rig
   * @param {import("./brush.js").Brush} brush
   * @param {{inspect: (point: Point) => void, hold: (held: boolean) => void}} listener
   */
  constructor(rig, brush, listener) {
    this.rig = rig;
    this.brush = brush;
    this.listener = listener;
    /** @type {Map<number, Point>} */
    this.pointers = new Map();
    /** @type {"orbit" | "pan" | "brush"} */
    this.drag = "orbit";
    this.isClick = false;
    this.listen();
  }

  listen() {
    stage.addEventListener("pointerdown", (event) => this.press(event));
    stage.addEventListener("pointermove", (event) => this.move(event));
    stage.addEventListener("pointerup", (event) => this.release(event));
    stage.addEventListener("pointercancel", (event) => this.release(event));
    stage.addEventListener("pointerleave", () => this.brush.hover(null));
    stage.addEventListener("contextmenu", (event) => event.preventDefault());
    stage.addEventListener("wheel", (event) => this.scroll(event), {passive: false});
    stage.addEventListener("keydown", (event) => this.type(event));
    onClick("zoom-in", () => this.zoom(ZOOM_STEP));
    onClick("zoom-out", () => this.zoom(1 / ZOOM_STEP));
    onClick("north", () => this.rig.move((orbit) => ({...orbit, heading: 0})));
    this.rig.addEventListener("move", () => {
      find("needle", SVGElement).style.rotate = `${-(this.rig.orbit?.heading ?? 0)}deg`;
    });
  }

  /** A globe is rolled, not circled. */
  plainDrag() {
    const drag = this.brush.drag();
    return drag === "orbit" && this.rig.seesGlobe() ? "pan" : drag;
  }

  /** @param {PointerEvent} event */
  press(event) {
    stage.setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, pointOf(event));
    this.listener.hold(true);
    this.brush.cancel();
    this.isClick = this.pointers.size === 1 && event.button === 0;
    if (!this.isClick || event.shiftKey) this.drag = "pan";
    else if (event.ctrlKey || event.metaKey) this.drag = "orbit";
    else this.drag = this.plainDrag();
    if (this.drag === "brush") this.brush.extend(pointOf(event));
  }

  /** @param {PointerEvent} event */
  move(event) {
    const [from, to] = [this.pointers.get(event.pointerId), pointOf(event)];
    this.brush.hover(to);
    if (!from || (this.isClick && apart(from, to) < CLICK_PIXELS)) return;
    this.isClick = false;
    this.pointers.set(event.pointerId, to);
    const other = [...this.pointers.values()].find((point) => point !== to);
    const [right, down] = [to.x - from.x, to.y - from.y];
    if (other) {
      this.pan(right / 2, down / 2);
      const between = {x: (to.x + other.x) / 2, y: (to.y + other.y) / 2};
      this.zoomAt(between, Math.max(apart(to, other), 1) / Math.max(apart(from, other), 1));
    } else if (this.drag === "brush") {
      this.brush.extend(to);
    } else {
      this[this.drag](right, down);
    }
  }

  /** @param {PointerEvent} event */
  release(event) {
    if (!this.pointers.delete(event.pointerId)) return;
    this.listener.hold(this.pointers.size > 0);
    if (event.type === "pointercancel") this.brush.cancel();
    else if (this.drag === "brush") this.brush.finish(pointOf(event));
    else if (this.isClick) this.listener.inspect(pointOf(event));
  }

  /** @param {WheelEvent} event */
  scroll(event) {
    event.preventDefault();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : 30 * event.deltaY;
    const pixelsPerFold = event.ctrlKey ? 100 : 400; // A touchpad's pinch comes with Control.
    this.zoomAt(pointOf(event), Math.exp(-pixels / pixelsPerFold));
  }

  /** @param {KeyboardEvent} event */
  type(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) {
      const [right, down] = ARROWS[event.key].map((step) => step * KEY_PIXELS);
      if (event.shiftKey || this.plainDrag() !== "orbit") this.pan(right, down);
      else this.orbit(right, down);
    } else if (event.key in ZOOM_KEYS) {
      this.zoom(ZOOM_KEYS[event.key]);
    } else if (event.key !== "Enter") {
      return;
    } else if (this.brush.drag() === "brush") {
      this.brush.finish(middle());
    } else {
      this.listener.inspect(middle());
    }
    event.preventDefault();
  }

  /**
   * @param {number} right Pixels.
   * @param {number} down
   */
  orbit(right, down) {
    this.rig.move((orbit) => turned(orbit, right * DEGREES_PER_PIXEL, -down * DEGREES_PER_PIXEL));
  }

  /**
   * @param {number} right Pixels.
   * @param {number} down
   */
  pan(right, down) {
    const focalPixels = this.rig.focalLength * stage.clientHeight;
    this.rig.move((orbit) => panned(orbit, -right / focalPixels, down / focalPixels));
  }

  /**
   * Keeps the ground that is under a point about where it is.
   * @param {Point} point
   * @param {number} factor
   */
  zoomAt({x, y}, factor) {
    const focalPixels = this.rig.focalLength * stage.clientHeight;
    const [right, up] = [(x - middle().x) / focalPixels, (middle().y - y) / focalPixels];
    this.rig.move((orbit) => {
      const next = this.rig.range.confined(zoomed(orbit, factor));
      const share = orbit.distance / next.distance - 1;
      return panned(next, share * right, share * up);
    });
  }

  /** @param {number} factor */
  zoom(factor) {
    this.rig.move((orbit) => zoomed(orbit, factor));
  }
}
