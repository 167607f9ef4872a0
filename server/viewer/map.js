// A Leaflet map of the scene's tiles. They cost renders, so none is asked for while it is closed.
import {isOrthographic} from "./camera/camera.js";
import {course, travelled, wrapped} from "./camera/globe.js";
import {find, onClick} from "./dom.js";
import {CONDITIONS, UNSET, only} from "./parameters.js";
import {attempt} from "./retries.js";
import {ask, askJson, scenePath, urlOf} from "./server.js";
import {waitFor} from "./status.js";

const {L} = /** @type {any} */ (window);

const frame = find("map", HTMLElement);
const SETTLE_MS = 600;
/** Weather would only hide the land. */
const ALWAYS = {cloud_cover: "0", fog_top: UNSET, visibility: UNSET, quality: "draft", format: "webp"};

/**
 * An image does not say why it failed, so a tile that fails is asked for in a way that does, until it comes.
 * @param {HTMLImageElement} tile
 * @param {AbortSignal} signal
 */
function mend(tile, signal) {
  if (tile.dataset.mended) return;
  tile.dataset.mended = "once";
  attempt("Drawing the map", async () => {
    const source = URL.createObjectURL(await (await ask(tile.src, {signal})).blob());
    tile.addEventListener("load", () => URL.revokeObjectURL(source));
    tile.src = source;
  }, signal);
}

/** The map of one scene, from when it opens until it closes. Leaflet keeps too much of one scene to show another. */
class OpenMap {
  /**
   * @param {import("./camera/pilot.js").Pilot} pilot
   * @param {any} tileJson
   */
  constructor(pilot, {bounds: [west, south, east, north], minzoom, maxzoom}) {
    this.pilot = pilot;
    this.rig = pilot.rig;
    // An animation that ended after the map had closed would fail.
    const options = {maxZoom: maxzoom, worldCopyJump: true, doubleClickZoom: false, zoomAnimation: false};
    this.map = L.map(frame, options).fitBounds([[south, west], [north, east]]);
    this.map.setMinZoom(Math.max(this.map.getZoom() - 2, minzoom));
    this.map.attributionControl.setPrefix("Leaflet");
    this.sight = L.polygon([], {className: "sight", interactive: false}).addTo(this.map);
    this.eye = L.circleMarker([south, west], {className: "eye", radius: 5, interactive: false});
    this.map.on("click", (/** @type {any} */ event) => this.goTo(event.latlng));
    this.map.on("zoomend", () => this.showCamera());
    this.showCamera();
  }

  /**
   * @param {any} tileJson
   * @param {AbortSignal} signal Takes the tiles away again.
   */
  showTiles({tiles, bounds: [west, south, east, north], minzoom, maxzoom, attribution}, signal) {
    const bounds = [[south, west], [north, east]];
    // The page may have reached the server by another name than its public one.
    const template = new URL("..", import.meta.url).href + tiles[0].slice(tiles[0].lastIndexOf("v1/scenes/"));
    const options = {bounds, minZoom: minzoom, maxZoom: maxzoom, attribution, updateWhenIdle: true};
    const layer = L.tileLayer(template, options);
    layer.on("loading", () => waitFor("Drawing the map", new Promise((done) => layer.once("load", done))));
    layer.on("tileerror", (/** @type {any} */ {tile}) => mend(tile, signal));
    signal.addEventListener("abort", () => layer.fire("load").remove());
    layer.addTo(this.map);
  }

  /** Metres from the middle of the map to its side. */
  reachMetres() {
    const [middle, side] = [this.map.getCenter(), this.map.getBounds().getEast()];
    return course({lon: 0, lat: middle.lat}, {lon: Math.min(side - middle.lng, 90), lat: middle.lat}).metres;
  }

  /** Keeps the camera on the map, if it is over the scene. */
  follow() {
    const {camera, view} = this.rig;
    if (!camera) return;
    const [, south, , north] = view.scene.bounds_lonlat;
    const eye = [camera.lat, wrapped(camera.lon, this.map.getCenter().lng)];
    const isLost = !this.map.getBounds().contains(eye) && south <= camera.lat && camera.lat <= north;
    if (isLost) this.map.panTo(eye, {animate: false});
    this.showCamera();
  }

  showCamera() {
    const {camera} = this.rig;
    if (!camera) return;
    const turns = isOrthographic(camera) ? [] : [-30, -15, 0, 15, 30];
    const corners = turns.map((turn) => travelled(camera, camera.heading + turn, this.reachMetres() / 3));
    const points = [camera, ...corners].map(({lon, lat}) =>
      [lat, lon - camera.lon + wrapped(camera.lon, this.map.getCenter().lng)]);
    this.sight.setLatLngs(points);
    this.eye.setLatLng(points[0]).addTo(this.map);
  }

  /**
   * A flying camera comes near enough to suit the map's scale.
   * @param {{lat: number, lng: number}} clicked
   */
  goTo({lat, lng}) {
    const [{view, survey, world}, farthestMetres] = [this.rig, this.reachMetres() / 2];
    const [shot, place] = [view.shot(), world.nearest({lon: lng, lat})];
    return attempt("Moving the camera", async () => {
      const altitude = await survey.groundAt(shot, place);
      if (view.scene === shot.scene) this.pilot.travelTo({...place, altitude}, farthestMetres);
    });
  }
}

export class SceneMap {
  /** @param {import("./camera/pilot.js").Pilot} pilot */
  constructor(pilot) {
    this.pilot = pilot;
    this.view = pilot.rig.view;
    /** @type {OpenMap | null} */
    this.open = null;
    this.scene = this.view.scene;
    this.source = "";
    this.untilOtherTiles = new AbortController();
    this.timer = 0;
    onClick("toggle-map", () => this.toggle());
    frame.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && event.target === frame) this.open?.goTo(this.open.map.getCenter());
    });
    pilot.rig.addEventListener("move", () => this.open?.follow());
    this.view.on("scene", () => this.scene !== this.view.scene && this.restart());
    this.view.on("change", () => {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.refresh(), SETTLE_MS);
    });
  }

  toggle() {
    frame.hidden = !frame.hidden;
    find("toggle-map", HTMLElement).setAttribute("aria-pressed", String(!frame.hidden));
    frame.scrollIntoView({block: "nearest"});
    this.restart();
    this.refresh();
  }

  restart() {
    this.untilOtherTiles.abort();
    this.open?.map.remove();
    [this.open, this.scene, this.source] = [null, this.view.scene, ""];
  }

  refresh() {
    const {scene} = this.view;
    const query = {...only(this.view.inForce(), [...CONDITIONS, "seed"]), ...ALWAYS, revision: scene.revision};
    const source = urlOf(scenePath(scene, "tiles.json"), query);
    if (frame.hidden || source === this.source) return;
    this.untilOtherTiles.abort();
    const {signal} = this.untilOtherTiles = new AbortController();
    this.source = source;
    attempt("Opening the map", async () => {
      const tileJson = await askJson(source, {signal});
      signal.throwIfAborted();
      this.open = this.open ?? new OpenMap(this.pilot, tileJson);
      this.open.showTiles(tileJson, signal);
    }, signal);
  }
}
