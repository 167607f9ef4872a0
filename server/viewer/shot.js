// One view of one scene, with its edits. It never changes, so a request that is repeated later asks the same thing.
import {overlaid} from "./parameters.js";
import {ask, posting, scenePath, urlOf} from "./server.js";

/** @typedef {import("./server.js").Query} Query */
/** @typedef {Record<string, unknown>} Edit */

/** The viewer's only coordinates: they serve a stand of trees and a planet alike. */
export const CRS = "EPSG:4326";

export class Shot {
  /**
   * @param {import("./server.js").Scene} scene
   * @param {Query} parameters
   * @param {Edit[]} edits Those that are not saved.
   */
  constructor(scene, parameters, edits) {
    this.scene = scene;
    this.parameters = {...parameters};
    this.edits = edits;
  }

  /**
   * The parameters in force: the scene's defaults, under the saved view, under the page's own.
   * @returns {Query}
   */
  inForce() {
    const {scene, parameters} = this;
    return overlaid(overlaid(overlaid({}, scene.defaults), scene.views[parameters.view]), parameters);
  }

  year() {
    return Number(this.inForce().year ?? this.scene.year);
  }

  /**
   * @param {Query} overrides
   * @returns {Query}
   */
  query(overrides) {
    return {...this.parameters, crs: CRS, ...overrides};
  }

  /**
   * Asks a route of the scene about this view.
   * @param {string} route
   * @param {Query} overrides
   * @param {AbortSignal} [signal]
   */
  ask(route, overrides, signal) {
    const [path, query] = [scenePath(this.scene, route), this.query(overrides)];
    if (!this.edits.length) return ask(urlOf(path, query), {signal});
    // A link may bring edits of its own, and the server takes only one list.
    const {edits: linked = "[]", ...others} = query;
    return ask(urlOf(path, others), {...posting({edits: [JSON.parse(linked), this.edits].flat()}), signal});
  }
}
