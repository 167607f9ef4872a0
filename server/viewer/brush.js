// The tools, their settings, and the stroke under way.
import {find, make, onField} from "./dom.js";
import {clamp, cos, sin} from "./globe.js";
import {Problem} from "./server.js";
import {middle, pick, rough, stage} from "./stage.js";
import {attempt} from "./status.js";
import {editsOf} from "./strokes.js";

/** @typedef {import("./stage.js").Point} Point */

/** Each dab costs the server a pick. */
const DAB_SPACING_PIXELS = 48;

const tools = find("tools", HTMLFormElement);
const form = find("brush", HTMLFormElement);
const speciesList = find("species", HTMLSelectElement);
const cursor = find("cursor", SVGEllipseElement);
const trail = find("trail", SVGPolylineElement);

/** @returns {import("./strokes.js").Settings} */
function settings() {
  const number = (/** @type {string} */ id) => find(id, HTMLInputElement).valueAsNumber;
  return {
    op: String(new FormData(tools).get("tool")),
    plants: find("plants", HTMLSelectElement).value,
    species: speciesList.value,
    height: number("height"),
    radius: number("radius"),
    per_hectare: number("per-hectare"),
    keep: number("keep") / 100,
  };
}

/** Each field lists the tools, or the tools and plants, that it applies to. */
function showFields() {
  const {op, plants} = settings();
  for (const field of form.querySelectorAll("label")) {
    field.hidden = !field.dataset.for?.split(" ").some((use) => use === op || use === `${op}-${plants}`);
    const [input, output] = [field.querySelector("input"), field.querySelector("output")];
    if (input && output) output.textContent = input.value + output.dataset.unit;
  }
  form.hidden = !form.querySelector("label:not([hidden])");
  stage.dataset.tool = op;
}

export class Brush {
  /**
   * @param {import("./rig.js").Rig} rig
   * @param {import("./edits.js").EditList} list
   * @param {import("./server.js").Species[]} builtIn
   */
  constructor(rig, list, builtIn) {
    this.rig = rig;
    this.list = list;
    /** @type {Point[]} */
    this.path = [];
    this.species = builtIn;
    rig.view.on("scene", () => this.offer([...rig.view.scene.species, ...builtIn]));
    speciesList.addEventListener("change", () => this.takeUsualHeight());
    onField(form, showFields);
    onField(tools, () => {
      showFields();
      form.scrollIntoView({block: "nearest"});
    });
  }

  /** @param {import("./server.js").Species[]} species */
  offer(species) {
    this.species = species;
    const chosen = speciesList.value;
    const names = new Set(species.map(({name}) => name));
    speciesList.replaceChildren(...[...names].map((name) => make("option", {value: name}, name)));
    if (names.has(chosen)) speciesList.value = chosen;
    else this.takeUsualHeight();
    showFields();
  }

  takeUsualHeight() {
    const usual = this.species.find(({name}) => name === speciesList.value)?.height_m;
    find("height", HTMLInputElement).value = String(usual);
  }

  /** What a plain drag does with the chosen tool. */
  drag() {
    const {op} = settings();
    return op === "orbit" || op === "pan" ? op : "brush";
  }

  /**
   * The brush's half axes in pixels, were the ground level.
   * @param {Point} point
   */
  outlineAt(point) {
    const {orbit, focalLength, eyeHeightMetres} = this.rig;
    const {op, radius} = settings();
    if (!orbit || op === "plant") return {across: 8, down: 8};
    const pixelsPerMetre = this.rig.orthographicScale();
    if (pixelsPerMetre) {
      const halfWidth = Math.max(radius * pixelsPerMetre, 3);
      return {across: halfWidth, down: halfWidth * clamp(-sin(orbit.pitch), 0.2, 1)};
    }
    const focalPixels = focalLength * stage.clientHeight;
    const descent = (point.y - middle().y) / focalPixels * cos(orbit.pitch) - sin(orbit.pitch);
    const aboveGround = orbit.pitch < -10 ? -orbit.distance * sin(orbit.pitch) : eyeHeightMetres;
    const depth = descent > 0.02 ? aboveGround / descent : orbit.distance;
    const across = clamp(radius * focalPixels / depth, 3, stage.clientWidth);
    return {across, down: across * clamp(descent, 0.2, 1)};
  }

  /** @param {Point | null} point Null when the pointer has left. */
  hover(point) {
    const {across, down} = point && this.drag() === "brush" ? this.outlineAt(point) : {across: 0, down: 0};
    for (const [name, value] of Object.entries({cx: point?.x ?? 0, cy: point?.y ?? 0, rx: across, ry: down})) {
      cursor.setAttribute(name, String(value));
    }
  }

  /**
   * @param {Point} point
   * @param {number} spacing Pixels that it must be from the last.
   */
  extend(point, spacing = DAB_SPACING_PIXELS) {
    const last = this.path[this.path.length - 1];
    if (last && Math.hypot(point.x - last.x, point.y - last.y) < spacing) return;
    this.path.push(point);
    trail.setAttribute("points", [this.path[0], ...this.path].map(({x, y}) => `${x},${y}`).join(" "));
    trail.style.strokeWidth = String(2 * this.outlineAt(this.path[0]).down);
  }

  cancel() {
    this.path = [];
    trail.removeAttribute("points");
  }

  /** @param {Point} point */
  async finish(point) {
    this.extend(point, DAB_SPACING_PIXELS / 4);
    const path = this.path.splice(0);
    await attempt("Finding the ground under the brush", () => this.list.add(this.editsAlong(path, settings())));
    if (!this.path.length) this.cancel();
  }

  /**
   * @param {Point[]} path
   * @param {import("./strokes.js").Settings} chosen
   */
  async editsAlong(path, chosen) {
    const {view} = this.rig;
    const picks = await Promise.all(path.map((point) => pick(view, point, rough())));
    const dabs = picks.flatMap(({position, depth}) =>
      position && depth ? [{lon: position[0], lat: position[1], depth}] : []);
    if (!dabs.length) throw new Problem("Nothing to edit", "There is only sky under the brush.");
    return editsOf(dabs, chosen);
  }
}
