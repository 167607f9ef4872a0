// The keys and the buttons that move the camera.
import {find, onClick} from "../dom.js";
import {middle, stage} from "../stage.js";
import {useTool} from "./gestures.js";

/** @typedef {import("./pilot.js").Pilot} Pilot */

const KEY_PIXELS = 40;
const ZOOM_STEP = 1.5;
const STRIDE = {metres: 1, degrees: 8};
/** A key that is held repeats about 30 times a second, so it takes smaller steps. */
const REPEATED_SHARE = 0.25;

/** @type {Record<string, number[]>} Steps right and ahead, by the key's place on the keyboard. */
const DIRECTIONS = {
  ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1],
  KeyA: [-1, 0], KeyD: [1, 0], KeyW: [0, 1], KeyS: [0, -1],
};
/** @type {Record<string, number>} */
const ZOOM_KEYS = {"+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP};
/** @type {Record<string, number>} */
const TILT_KEYS = {PageUp: 1, PageDown: -1};

/**
 * @param {Pilot} pilot
 * @param {import("../tools.js").Tools} tools
 * @param {KeyboardEvent} event
 */
function steer(pilot, tools, {code, shiftKey, repeat}) {
  const [right, ahead] = DIRECTIONS[code].map((step) => step * (repeat ? REPEATED_SHARE : 1));
  const slides = shiftKey || code.startsWith("Key");
  if (!pilot.rig.camera?.stands) {
    const orbits = !slides && tools.chosen() === "orbit" && !pilot.prefersPanning();
    pilot[orbits ? "turn" : "nudge"](-right * KEY_PIXELS, ahead * KEY_PIXELS);
  } else if (right && !slides) {
    pilot.walk({turn: right * STRIDE.degrees, bearing: 0, metres: 0});
  } else {
    pilot.walk({turn: 0, bearing: right ? 90 : 0, metres: (right + ahead) * STRIDE.metres});
  }
}

/**
 * The keys work wherever the focus is, unless that has its own use for them.
 * @param {Pilot} pilot
 * @param {import("./gestures.js").Hands} hands
 * @param {KeyboardEvent} event
 */
function type(pilot, hands, event) {
  const isTaken = event.target instanceof Element && event.target.closest("input, select, dialog, aside");
  if (isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key in ZOOM_KEYS) pilot.zoom(middle(), ZOOM_KEYS[event.key]);
  else if (event.code in DIRECTIONS) steer(pilot, hands.tools, event);
  else if (event.key in TILT_KEYS) pilot.turn(0, TILT_KEYS[event.key] * KEY_PIXELS);
  else if (event.key === "Enter" && event.target === stage) useTool(pilot, hands, middle());
  else return;
  event.preventDefault();
}

/**
 * @param {Pilot} pilot
 * @param {import("./gestures.js").Hands} hands
 */
export function connectKeys(pilot, hands) {
  addEventListener("keydown", (event) => type(pilot, hands, event));
  onClick("zoom-in", () => pilot.zoom(middle(), ZOOM_STEP));
  onClick("zoom-out", () => pilot.zoom(middle(), 1 / ZOOM_STEP));
  onClick("north", () => pilot.faceNorth());
  onClick("take-off", () => pilot.takeOff());
  pilot.rig.addEventListener("move", () => {
    const {heading = 0, stands = false} = pilot.rig.camera ?? {};
    find("needle", SVGElement).style.rotate = `${-heading}deg`;
    find("take-off", HTMLElement).hidden = !stands;
    find("orbit-label", HTMLElement).textContent = stands ? "Look" : "Orbit";
  });
}
