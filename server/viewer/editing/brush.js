// The brushes' settings, their outline on the picture, and the stroke under way.
import {AHEAD, isOrthographic, rayOf, toCamera} from "../camera/camera.js";
import {clamp} from "../camera/globe.js";
import {resized} from "../camera/vectors.js";
import {find, make, onField} from "../dom.js";
import {attempt, persistently} from "../retries.js";
import {Problem} from "../server.js";
import {pick, sightOf, stage, unitPixels} from "../stage.js";
import {plantableAlong} from "./rows.js";
import {areaEdit, plantingEdits, roadEdit} from "./strokes.js";

/** @typedef {import("../stage.js").Point} Point */
/** @typedef {import("./strokes.js").Settings} Settings */

/** Each dab costs the server a pick. */
const DAB_SPACING_PIXELS = 48;
/** A row is tried at this many points, so that one which ends in the sky is planted as far as the land goes. */
const ROW_DABS = 6;

const form = find("brush", HTMLFormElement);
const speciesList = find("species", HTMLSelectElement);
const cursor = find("cursor", SVGEllipseElement);
const trail = find("trail", SVGPolylineElement);

/**
 * @param {Point[]} ends
 * @returns {Point[]}
 */
function straightBetween([first, last = first]) {
  const count = last === first ? 1 : ROW_DABS;
  return Array.from({length: count}, (_, index) => {
    const share = index / (ROW_DABS - 1);
    return {x: first.x + share * (last.x - first.x), y: first.y + share * (last.y - first.y)};
  });
}

/**
 * A road follows the ground behind the trees. One that went from crown to ground and back would zigzag.
 * @param {import("../camera/survey.js").Survey} survey
 * @param {import("../shot.js").Shot} shot
 * @param {Point[]} path
 */
async function groundAlong(survey, shot, path) {
  const camera = await survey.locate(shot);
  const anchors = await Promise.all(path.map((pixel) => survey.anchor(shot, camera, {pixel, sight: AHEAD})));
  return anchors.filter(({surface}) => surface).map(({point}) => point);
}

/**
 * @param {import("../camera/survey.js").Survey} survey
 * @param {import("../shot.js").Shot} shot
 * @param {Point[]} path
 * @param {Settings} settings
 */
async function editsAlong(survey, shot, path, settings) {
  if (settings.op === "road") return [roadEdit(await groundAlong(survey, shot, path), settings)];
  const points = settings.op === "plant" ? straightBetween(path) : path;
  const picks = await Promise.all(points.map((point) => pick(shot, point)));
  const dabs = picks.flatMap(({position, depth}) =>
    position && depth ? [{lon: position[0], lat: position[1], depth}] : []);
  if (!dabs.length) throw new Problem("Nothing to edit", "There is only sky under the brush.");
  if (settings.op !== "plant") return [areaEdit(dabs, settings)];
  return plantingEdits(await plantableAlong(shot, [dabs[0], dabs[dabs.length - 1]], settings.spacing), settings);
}

export class Brush {
  /**
   * @param {import("../camera/rig.js").Rig} rig
   * @param {import("../tools.js").Tools} tools
   * @param {import("./edits.js").EditList} list
   * @param {import("../server.js").Species[]} builtIn
   */
  constructor(rig, tools, list, builtIn) {
    this.rig = rig;
    this.tools = tools;
    this.list = list;
    /** @type {Point[]} */
    this.path = [];
    this.species = builtIn;
    rig.view.on("scene", () => this.offer([...rig.view.scene.species, ...builtIn]));
    speciesList.addEventListener("change", () => this.takeUsualHeight());
    onField(form, () => this.showFields());
    tools.addEventListener("choose", () => {
      this.showFields();
      this.hover(null);
      form.scrollIntoView({block: "nearest"});
    });
  }

  /** @returns {Settings} */
  settings() {
    const number = (/** @type {string} */ id) => find(id, HTMLInputElement).valueAsNumber;
    const shot = this.rig.view.shot();
    return {
      op: this.tools.chosen(),
      year: shot.year() === shot.scene.year ? undefined : shot.year(),
      plants: find("plants", HTMLSelectElement).value,
      species: speciesList.value,
      height: number("height"),
      spacing: number("spacing"),
      radius: number("radius"),
      per_hectare: number("per-hectare"),
      keep: number("keep") / 100,
      width: number("road-width"),
      surface: find("surface", HTMLSelectElement).value,
    };
  }

  /** Each field lists the tools, or the tools and plants, that it applies to. */
  showFields() {
    const {op, plants} = this.settings();
    for (const field of form.querySelectorAll("label")) {
      field.hidden = !field.dataset.for?.split(" ").some((use) => use === op || use === `${op}-${plants}`);
      const [input, output] = [field.querySelector("input"), field.querySelector("output")];
      if (input && output) output.textContent = input.value + output.dataset.unit;
    }
    form.hidden = !this.tools.isBrush();
  }

  /** @param {import("../server.js").Species[]} species */
  offer(species) {
    this.species = species;
    const chosen = speciesList.value;
    const names = new Set(species.map(({name}) => name));
    speciesList.replaceChildren(...[...names].map((name) => make("option", {value: name}, name)));
    if (names.has(chosen)) speciesList.value = chosen;
    else this.takeUsualHeight();
    this.showFields();
  }

  takeUsualHeight() {
    const usual = this.species.find(({name}) => name === speciesList.value)?.height_m;
    find("height", HTMLInputElement).value = String(usual);
  }

  /**
   * The brush's half axes in pixels, were the ground level.
   * @param {Point} point
   */
  outlineAt(point) {
    const [{camera, world, survey, view}, {op, radius, width}] = [this.rig, this.settings()];
    if (!camera || op === "plant") return {across: 8, down: 8};
    const [lens, isFlat] = [view.inForce(), isOrthographic(camera)];
    const sight = isFlat ? {right: 0, up: 0} : sightOf(lens, point);
    const metresPerUnit = isFlat ?
      camera.span :
      toCamera(camera, world.offset(camera, survey.guess(camera, sight).point))[2];
    const across = clamp((op === "road" ? width / 2 : radius) * unitPixels(lens) / metresPerUnit, 3, stage.clientWidth);
    return {across, down: across * clamp(-resized(rayOf(camera, sight), 1)[2], 0.2, 1)};
  }

  /** @param {Point | null} point Null when the pointer has left. */
  hover(point) {
    const {across, down} = point && this.tools.isBrush() ? this.outlineAt(point) : {across: 0, down: 0};
    for (const [name, value] of Object.entries({cx: point?.x ?? 0, cy: point?.y ?? 0, rx: across, ry: down})) {
      cursor.setAttribute(name, String(value));
    }
  }

  /**
   * A row has only its two ends.
   * @param {Point} point
   * @param {number} spacing Pixels that it must be from the last.
   */
  extend(point, spacing = DAB_SPACING_PIXELS) {
    const isRow = this.tools.chosen() === "plant";
    if (isRow) this.path.splice(1);
    const last = this.path[this.path.length - 1];
    if (!last || Math.hypot(point.x - last.x, point.y - last.y) >= (isRow ? DAB_SPACING_PIXELS / 4 : spacing)) {
      this.path.push(point);
    }
    trail.setAttribute("points", [this.path[0], ...this.path, point].map(({x, y}) => `${x},${y}`).join(" "));
    trail.style.strokeWidth = String(2 * this.outlineAt(this.path[0]).down);
  }

  cancel() {
    this.path = [];
    trail.removeAttribute("points");
  }

  /** @param {Point} point */
  async finish(point) {
    this.extend(point, DAB_SPACING_PIXELS / 4);
    const [path, settings, {survey}] = [this.path.splice(0), this.settings(), this.rig];
    const work = this.rig.shot().then((shot) => persistently(() => editsAlong(survey, shot, path, settings)), () => {
      throw new Problem("The stroke was not made", "Another view was opened before the server had placed the camera.");
    });
    await attempt("Finding the ground under the brush", () => this.list.add(work));
    if (!this.path.length) this.cancel();
  }
}
