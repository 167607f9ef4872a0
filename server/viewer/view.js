// What the page shows. Its URL is the scene's id and the API's own view parameters.
import {Problem, ask, posting, queryText, scenePath, urlOf} from "./server.js";

/** @typedef {import("./server.js").Query} Query */
/** @typedef {import("./server.js").Scene} Scene */
/** @typedef {Record<string, unknown>} Edit */

/** The viewer's only coordinates: they serve a stand of trees and a planet alike. */
export const CRS = "EPSG:4326";

/** The value that takes away what a scene or a saved view sets for a parameter. */
export const UNSET = "none";

/** Browsers limit how often a page may rewrite its URL. */
const URL_DELAY_MS = 150;

/** Fires "scene" for another scene, "open" for another camera, and "change" for any other picture. */
export class View extends EventTarget {
  /** @param {Scene[]} scenes */
  constructor(scenes) {
    super();
    this.scenes = scenes;
    this.scene = scenes[0];
    /** @type {Query} */
    this.parameters = {};
    /** @type {Edit[]} Those that are not saved. */
    this.edits = [];
    this.playing = false;
    this.urlTimer = 0;
  }

  /**
   * @param {"scene" | "open" | "change"} event
   * @param {() => unknown} listener
   */
  on(event, listener) {
    this.addEventListener(event, () => listener());
  }

  /** @throws {Problem} Having opened the first scene instead, if the URL cannot be followed. */
  openUrl() {
    const query = Object.fromEntries(new URLSearchParams(location.search));
    const {scene: id = this.scenes[0].id, crs} = query;
    for (const name of ["scene", "crs", "key", "width", "height"]) delete query[name];
    const scene = this.scenes.find((each) => each.id === id);
    const misplaced = (query.eye || query.target) && crs !== CRS;
    this.open(scene ?? this.scenes[0], scene && !misplaced ? query : {});
    if (!scene) throw new Problem("No such scene", `The server has no scene '${id}'.`);
    if (misplaced) throw new Problem("Unknown position", `Give longitude and latitude, with crs=${CRS}.`);
  }

  /**
   * Goes to a saved view, as a step that the browser's Back undoes.
   * @param {Scene} scene
   * @param {string | null} name Null for the scene's own choice.
   */
  visit(scene, name) {
    const kept = Object.entries(this.parameters).filter(([each]) => ["layer", "quality"].includes(each));
    history.replaceState(null, "", this.link());
    this.open(scene, {...(name !== null && {view: name}), ...Object.fromEntries(kept)});
    history.pushState(null, "", this.link());
  }

  /**
   * @param {Scene} scene
   * @param {Query} parameters
   */
  open(scene, parameters) {
    clearTimeout(this.urlTimer);
    // Named, the default view keeps its time and lens when the camera moves.
    const byDefault = !parameters.eye && !parameters.target && scene.default_view;
    this.parameters = {...(byDefault && {view: byDefault}), ...parameters};
    this.scene = scene;
    for (const event of ["scene", "open", "change"]) this.dispatchEvent(new Event(event));
  }

  /** @param {Record<string, string | null>} changes Null takes a parameter away. */
  change(changes = {}) {
    for (const [name, value] of Object.entries(changes)) {
      if (value === null) delete this.parameters[name];
      else this.parameters[name] = value;
    }
    clearTimeout(this.urlTimer);
    this.urlTimer = setTimeout(() => history.replaceState(null, "", this.link()), URL_DELAY_MS);
    this.dispatchEvent(new Event("change"));
  }

  link() {
    const placed = this.parameters.eye || this.parameters.target;
    const query = {scene: this.scene.id, ...this.parameters, ...(placed && {crs: CRS})};
    return location.origin + location.pathname + queryText(query);
  }

  /** The parameters in force: the scene's defaults, under the saved view, under the page's own. */
  inForce() {
    /** @type {Query} */
    const all = {};
    for (const layer of [this.scene.defaults, this.scene.views[this.parameters.view], this.parameters]) {
      const {time, ...others} = layer ?? {};
      const [given, earlier] = [partsOfTime(String(time ?? "")), partsOfTime(all.time ?? "")];
      if (time && time !== UNSET) delete all.sun;
      if (given.date) delete all.season;
      if (time === UNSET) delete all.time;
      else if (time) all.time = [given.date || earlier.date, given.clock || earlier.clock].filter(Boolean).join("T");
      for (const [name, value] of Object.entries(others)) {
        if (value === UNSET) delete all[name];
        else all[name] = String(value);
      }
    }
    return all;
  }

  /** @param {Query} overrides */
  query(overrides) {
    return {...this.parameters, crs: CRS, ...overrides};
  }

  /**
   * Asks a route of the scene about this view, with its edits.
   * @param {string} route
   * @param {Query} overrides
   * @param {AbortSignal} [signal]
   */
  ask(route, overrides, signal) {
    const body = this.edits.length ? posting({edits: this.edits}) : {};
    return ask(urlOf(scenePath(this.scene, route), this.query(overrides)), {...body, signal});
  }
}

/**
 * A part that is missing is empty. The clock keeps its seconds and its offset.
 * @param {string} time
 */
export function partsOfTime(time) {
  const [, date = "", clock = ""] = time.match(/^(\d{4}-\d\d-\d\d)?[T ]?(.*)$/s) ?? [];
  return {date, clock};
}
