// What the page shows. Its URL is the scene's id and the API's own view parameters.
import {CONDITIONS, TRACKING, only} from "./parameters.js";
import {Problem, queryText} from "./server.js";
import {CRS, Shot} from "./shot.js";

/** @typedef {import("./server.js").Query} Query */
/** @typedef {import("./server.js").Scene} Scene */
/**
 * - "list": the list of scenes has changed.
 * - "scene": another scene may be shown, or its description has changed.
 * - "open": the camera is another one.
 * - "change": the picture must be drawn again.
 * - "show": the parameters have changed, or the picture must be drawn again.
 * @typedef {"list" | "scene" | "open" | "change" | "show"} ViewEvent
 */

/** Browsers limit how often a page may rewrite its URL. */
const URL_DELAY_MS = 150;

export class View extends EventTarget {
  /** @param {Scene[]} scenes */
  constructor(scenes) {
    super();
    this.scenes = scenes;
    this.scene = scenes[0];
    /** @type {Query} */
    this.parameters = {};
    /** @type {import("./shot.js").Edit[]} Those that are not saved. */
    this.edits = [];
    this.playing = false;
    this.showsEdge = false;
    this.urlTimer = 0;
  }

  /**
   * @param {ViewEvent} event
   * @param {() => unknown} listener
   */
  on(event, listener) {
    this.addEventListener(event, () => listener());
  }

  /** @param {ViewEvent[]} events */
  fire(...events) {
    for (const event of events) this.dispatchEvent(new Event(event));
  }

  shot() {
    return new Shot(this.scene, this.parameters, this.edits);
  }

  inForce() {
    return this.shot().inForce();
  }

  /**
   * Adds a scene to the list, or renews its description. Returns the listed one, whose identity lasts.
   * @param {Scene} described
   */
  learn(described) {
    const known = this.scenes.find(({id}) => id === described.id);
    if (known) Object.assign(known, described);
    else this.scenes.push(described);
    this.scene = this.scene ?? described;
    this.fire("list");
    if (known === this.scene) this.fire("scene", "show", "change");
    return known ?? described;
  }

  /** @throws {Problem} If the URL cannot be followed. */
  openUrl() {
    if (!this.scenes.length) throw new Problem("No scenes", "The server has none to show yet.");
    const given = [...new URLSearchParams(location.search)];
    const query = Object.fromEntries(given.filter(([name]) => !TRACKING.test(name)));
    const {scene: id = this.scenes[0].id, crs} = query;
    for (const name of ["scene", "crs", "key", "width", "height"]) delete query[name];
    const scene = this.scenes.find((each) => each.id === id);
    if (!scene) throw new Problem("No such scene", `The server has no scene '${id}'.`);
    if ((query.eye || query.target) && crs !== CRS) {
      throw new Problem("Unknown position", `Give longitude and latitude, with crs=${CRS}.`);
    }
    this.open(scene, query);
    if (given.some(([name]) => TRACKING.test(name))) this.writeUrl();
  }

  /**
   * Opens a view, as a step that the browser's Back undoes.
   * @param {Scene} scene
   * @param {Query} parameters
   */
  push(scene, parameters) {
    this.writeUrl();
    this.open(scene, parameters);
    history.pushState(null, "", this.link());
  }

  /**
   * Goes to a saved view. The user's own time and weather stay, unless the scene is another one.
   * @param {Scene} scene
   * @param {string | null} name Null for the scene's own choice.
   */
  visit(scene, name) {
    const kept = only(this.parameters, ["layer", "quality", ...(scene === this.scene ? CONDITIONS : [])]);
    this.push(scene, {...(name !== null && {view: name}), ...kept});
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
    this.playing = false;
    this.fire("scene", "open", "show", "change");
  }

  /**
   * Sets parameters for a picture that is already being drawn.
   * @param {Record<string, string | null>} changes Null takes a parameter away.
   */
  place(changes) {
    for (const [name, value] of Object.entries(changes)) {
      if (value === null) delete this.parameters[name];
      else this.parameters[name] = value;
    }
    clearTimeout(this.urlTimer);
    this.urlTimer = setTimeout(() => this.writeUrl(), URL_DELAY_MS);
    this.fire("show");
  }

  /** @param {Record<string, string | null>} changes Null takes a parameter away. */
  change(changes = {}) {
    this.place(changes);
    this.fire("change");
  }

  writeUrl() {
    history.replaceState(null, "", this.link());
  }

  /** That of the page's URL, with its question mark. */
  query() {
    const placed = this.parameters.eye || this.parameters.target;
    return queryText({scene: this.scene.id, ...this.parameters, ...(placed && {crs: CRS})});
  }

  link() {
    return location.origin + location.pathname + this.query();
  }
}
