// Turns the mouse and fingers on the stage into moves of the camera and uses of the tool.
import {stage} from "../stage.js";
import {confirm} from "../status.js";

/** @typedef {import("../stage.js").Point} Point */
/**
 * What a press does, other than move the camera.
 * @typedef {object} Hands
 * @property {import("../tools.js").Tools} tools
 * @property {import("../editing/brush.js").Brush} brush
 * @property {import("../inspector.js").Inspector} inspector
 * @property {(held: boolean) => void} hold Is told whether a pointer is down, and so will move again.
 */

const CLICK_PIXELS = 5;
const DOUBLE_CLICK = {milliseconds: 500, pixels: 16};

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

/**
 * @param {Point} one
 * @param {Point} other
 */
const between = (one, other) => ({x: (one.x + other.x) / 2, y: (one.y + other.y) / 2});

/**
 * @param {PointerEvent | null} first
 * @param {PointerEvent} second
 */
const isDouble = (first, second) => first !== null && second.timeStamp - first.timeStamp < DOUBLE_CLICK.milliseconds &&
  apart(pointOf(first), pointOf(second)) < DOUBLE_CLICK.pixels;

/**
 * Uses the tool at one point, for a click or for Enter.
 * @param {import("./pilot.js").Pilot} pilot
 * @param {Hands} hands
 * @param {Point} point
 */
export function useTool(pilot, {tools, brush, inspector}, point) {
  if (tools.isBrush()) {
    brush.finish(point);
  } else if (tools.chosen() === "stand") {
    pilot.standAt(point);
    tools.choose("orbit");
    confirm("Drag to look round. Zoom, double-click or use the arrow keys to walk.");
  } else {
    inspector.inspect(point);
  }
}

export class Gestures {
  /**
   * @param {import("./pilot.js").Pilot} pilot
   * @param {Hands} hands
   */
  constructor(pilot, hands) {
    this.pilot = pilot;
    this.hands = hands;
    /** @type {Map<number, Point>} */
    this.pointers = new Map();
    /** @type {"orbit" | "pan" | "brush"} */
    this.drag = "orbit";
    this.dragCount = 0;
    this.isClick = false;
    /** @type {PointerEvent | null} The end of the last click that inspected. */
    this.lastClick = null;
    /** @type {PointerEvent | null} The last press whose double must do nothing, such as one on a button. */
    this.spentPress = null;
    this.listen();
  }

  listen() {
    addEventListener("pointerdown", (event) => {
      if (event.target instanceof Node && stage.contains(event.target)) this.press(event);
      else this.spentPress = event;
    });
    stage.addEventListener("pointermove", (event) => this.move(event));
    stage.addEventListener("pointerup", (event) => this.release(event));
    stage.addEventListener("pointercancel", (event) => this.release(event));
    stage.addEventListener("pointerleave", () => this.hands.brush.hover(null));
    stage.addEventListener("contextmenu", (event) => event.preventDefault());
    stage.addEventListener("wheel", (event) => this.scroll(event), {passive: false});
  }

  /** @param {PointerEvent} event */
  dragOf(event) {
    const {tools} = this.hands;
    if (!this.isClick || event.shiftKey) return "pan";
    if (event.ctrlKey || event.metaKey) return "orbit";
    if (tools.isBrush()) return "brush";
    return tools.chosen() === "pan" || this.pilot.prefersPanning() ? "pan" : "orbit";
  }

  /** @param {PointerEvent} event */
  press(event) {
    // The first half of this double click closed a dialog or a card that lay over the picture.
    if (isDouble(this.spentPress, event)) return;
    stage.setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, pointOf(event));
    this.hands.hold(true);
    this.hands.brush.cancel();
    this.isClick = this.pointers.size === 1 && event.button === 0;
    this.drag = this.dragOf(event);
    ++this.dragCount;
    if (this.drag === "brush") this.hands.brush.extend(pointOf(event));
  }

  /** @param {PointerEvent} event */
  move(event) {
    const [from, to] = [this.pointers.get(event.pointerId), pointOf(event)];
    this.hands.brush.hover(to);
    if (!from || (this.isClick && apart(from, to) < CLICK_PIXELS)) return;
    this.isClick = false;
    this.pointers.set(event.pointerId, to);
    const other = [...this.pointers.values()].find((point) => point !== to);
    const name = `drag ${this.dragCount}`;
    if (other) {
      const factor = Math.max(apart(to, other), 1) / Math.max(apart(from, other), 1);
      this.pilot.grab(name, {from: between(from, other), to: between(to, other), factor});
    } else if (this.drag === "brush") {
      this.hands.brush.extend(to);
    } else if (this.drag === "pan") {
      this.pilot.grab(name, {from, to, factor: 1});
    } else {
      this.pilot.turn(to.x - from.x, to.y - from.y);
    }
  }

  /** @param {PointerEvent} event */
  release(event) {
    if (!this.pointers.delete(event.pointerId)) return;
    this.hands.hold(this.pointers.size > 0);
    ++this.dragCount; // A finger that stays down holds on to another point than the two did.
    if (this.drag === "brush" && this.isClick) this.spentPress = event; // A double click plants one tree.
    if (event.type === "pointercancel") this.hands.brush.cancel();
    else if (this.drag === "brush") this.hands.brush.finish(pointOf(event));
    else if (this.isClick) this.click(event);
  }

  /** @param {PointerEvent} event */
  click(event) {
    const {tools, inspector} = this.hands;
    if (isDouble(this.lastClick, event)) {
      this.lastClick = null;
      inspector.close();
      this.pilot.goTo(pointOf(event));
    } else if (tools.chosen() === "stand") {
      this.spentPress = event; // A second click would be on another picture.
      useTool(this.pilot, this.hands, pointOf(event));
    } else {
      this.lastClick = event;
      inspector.inspect(pointOf(event));
    }
  }

  /** @param {WheelEvent} event */
  scroll(event) {
    event.preventDefault();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : 30 * event.deltaY;
    const pixelsPerFold = event.ctrlKey ? 100 : 400; // A touchpad's pinch comes with Control.
    if (pixels) this.pilot.zoom(pointOf(event), Math.exp(-pixels / pixelsPerFold));
  }
}
