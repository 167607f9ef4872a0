// A Leaflet map of the scene's tiles. They cost renders, so none is asked for while it is closed.
import {find, onClick} from "./dom.js";
import {clamp, course, travelled, wrapped} from "./globe.js";
import {ask, askJson, scenePath, urlOf} from "./server.js";
import {attempt, showFailure, waitFor} from "./status.js";
import {UNSET} from "./view.js";

const {L} = /** @type {any} */ (window);

const frame = find("map", HTMLElement);
const SETTLE_MS = 600;
/** The map shares these with the picture. Weather would only hide the land. */
const CONDITIONS = [
  "time", "t", "sun", "season", "snow", "wind_speed", "wind_direction", "wind_gust", "exposure", "seed",
];
const ALWAYS = {cloud_cover: "0", fog_top: UNSET, quality: "draft", format: "webp"};

export class SceneMap {
  /** @param {import("./rig.js").Rig} rig */
  constructor(rig) {
    this.rig = rig;
    this.view = rig.view;
    this.map = L.map(frame, {worldCopyJump: true, doubleClickZoom: false});
    this.map.attributionControl.setPrefix("Leaflet");
    this.sight = L.polygon([], {className: "sight", interactive: false}).addTo(this.map);
    this.eye = L.circleMarker([0, 0], {className: "eye", radius: 5, interactive: false});
    /** @type {any} */
    this.tiles = null;
    this.source = "";
    this.fittedScene = "";
    this.timer = 0;
    onClick("toggle-map", () => this.toggle());
    this.map.on("click", (/** @type {any} */ event) => this.lookAt(event.latlng));
    this.map.on("zoomend", () => this.showCamera());
    frame.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && event.target === frame) this.lookAt(this.map.getCenter());
    });
    rig.addEventListener("move", () => this.follow());
    this.view.on("change", () => {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.refresh(), SETTLE_MS);
    });
  }

  toggle() {
    frame.hidden = !frame.hidden;
    find("toggle-map", HTMLElement).setAttribute("aria-pressed", String(!frame.hidden));
    if (frame.hidden) this.dropTiles();
    else this.map.invalidateSize();
    this.refresh();
  }

  dropTiles() {
    this.tiles?.fire("load").remove();
    this.source = "";
  }

  refresh() {
    const {scene} = this.view;
    const conditions = Object.entries(this.view.inForce()).filter(([name]) => CONDITIONS.includes(name));
    const query = {...Object.fromEntries(conditions), ...ALWAYS, revision: scene.revision};
    const source = urlOf(scenePath(scene, "tiles.json"), query);
    if (frame.hidden || source === this.source) return;
    this.dropTiles();
    this.source = source;
    attempt("Opening the map", async () => {
      const tileJson = await askJson(source).catch((error) => {
        if (source === this.source) this.toggle();
        throw error;
      });
      if (source === this.source) this.showTiles(tileJson);
    });
  }

  /** @param {any} tileJson */
  showTiles({name, tiles, bounds: [west, south, east, north], minzoom, maxzoom, center, attribution}) {
    const bounds = [[south, west], [north, east]];
    this.map.setMinZoom(Math.max(center[2] - 3, minzoom));
    if (name !== this.fittedScene) this.map.setView([center[1], center[0]], center[2], {animate: false});
    this.fittedScene = name;
    // The page may have reached the server by another name than its public one.
    const template = new URL("..", import.meta.url).href + tiles[0].slice(tiles[0].lastIndexOf("v1/scenes/"));
    const options = {bounds, minZoom: minzoom, maxZoom: maxzoom, attribution, updateWhenIdle: true};
    const layer = L.tileLayer(template, options);
    layer.on("loading", () => waitFor("Drawing the map", new Promise((done) => layer.once("load", done))));
    // An image does not say why it failed.
    layer.once("tileerror", (/** @type {any} */ {tile}) => ask(tile.src).catch(showFailure));
    this.follow();
    this.tiles = layer.addTo(this.map);
  }

  /** Metres from the middle of the map to its side. */
  reachMetres() {
    const [middle, side] = [this.map.getCenter(), this.map.getBounds().getEast()];
    return course({lon: 0, lat: middle.lat}, {lon: Math.min(side - middle.lng, 90), lat: middle.lat}).metres;
  }

  /** Keeps what the camera looks at on the map. */
  follow() {
    const {orbit} = this.rig;
    if (!orbit || this.fittedScene !== this.view.scene.id || frame.hidden) return;
    const target = [orbit.lat, wrapped(orbit.lon, this.map.getCenter().lng)];
    if (!this.map.getBounds().contains(target)) this.map.panTo(target, {animate: false});
    this.showCamera();
  }

  showCamera() {
    const {orbit, range} = this.rig;
    if (!orbit || !this.fittedScene || frame.hidden) return;
    const eye = range.eyeOf(orbit);
    const corners = [-30, -15, 0, 15, 30].map((turn) => travelled(eye, eye.heading + turn, this.reachMetres() / 3));
    const points = [eye, ...corners].map(({lon, lat}) =>
      [lat, lon - eye.lon + wrapped(eye.lon, this.map.getCenter().lng)]);
    this.sight.setLatLngs(points);
    this.eye.setLatLng(points[0]).addTo(this.map);
  }

  /**
   * From above the trees, and near enough to suit the map's scale.
   * @param {{lat: number, lng: number}} clicked
   */
  lookAt({lat, lng}) {
    const place = this.rig.range.nearest({lon: lng, lat});
    return attempt("Moving the camera", async () => {
      const altitude = await this.rig.groundAt(place);
      const farthest = Math.max(this.reachMetres() / 2, 100);
      this.rig.move((orbit) => ({
        ...orbit, ...place, altitude, pitch: Math.min(orbit.pitch, -30), distance: clamp(orbit.distance, 100, farthest),
      }));
    });
  }
}
