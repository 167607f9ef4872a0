// The card that says what was clicked.
import {find, make, onClick} from "./dom.js";
import {attempt} from "./retries.js";
import {onResize, pick} from "./stage.js";

/** @typedef {import("./stage.js").Pick} Pick */

const card = find("card", HTMLElement);
const pin = find("pin", SVGCircleElement);

/** @param {number} length */
function metres(length) {
  return length < 10_000 ? `${length.toFixed(1)} m` : `${Math.round(length / 1000)} km`;
}

/**
 * @param {number} angle
 * @param {string} sides The letters for above and below zero.
 */
const degrees = (angle, sides) => `${Math.abs(angle).toFixed(5)}° ${sides[angle < 0 ? 1 : 0]}`;

/** @param {Pick} found */
function factsOf({plant, position, depth}) {
  if (!position) return {};
  const [lon, lat, altitude] = plant ? [plant.x, plant.y, plant.z] : position;
  const where = {
    Latitude: degrees(lat, "NS"),
    Longitude: degrees(lon, "EW"),
    Elevation: metres(altitude),
    ...(depth !== null && {Distance: metres(depth)}),
  };
  if (!plant) return where;
  return {
    [plant.status === "fallen" ? "Length" : "Height"]: metres(plant.height_m),
    Crown: metres(plant.crown_diameter_m),
    Trunk: `${Math.round(plant.dbh_cm)} cm`,
    Status: plant.status,
    ...where,
    Id: plant.id,
    ...(plant.source_id && {"Source id": plant.source_id}),
  };
}

/** @param {Pick} found */
function showFacts(found) {
  find("card-facts", HTMLElement).replaceChildren(
    ...Object.entries(factsOf(found)).flatMap(([name, value]) => [make("dt", {}, name), make("dd", {}, value)]));
}

/**
 * A listed tree is drawn as the nearest species that there is a model of. The Latin name of that one is not the tree's.
 * @param {Pick} found
 * @param {import("./server.js").Species[]} species
 */
function showNames({plant, class: shown}, species) {
  const recorded = plant?.source_species;
  const latin = species.find(({name}) => name === plant?.species)?.latin_name ?? "";
  find("card-title", HTMLElement).textContent = recorded || (plant?.species ?? shown);
  find("card-latin", HTMLElement).textContent = recorded ? "" : latin;
  find("card-drawn", HTMLElement).textContent = recorded ? `Drawn as ${plant.species}` : "";
}

/**
 * All that decides which trees stand, and how large they are.
 * @param {import("./shot.js").Shot} shot
 */
const forestOf = (shot) => JSON.stringify([shot.scene.revision, shot.year(), shot.edits.map(({uid}) => uid)]);

export class Inspector {
  /**
   * @param {import("./picture/painter.js").Painter} painter
   * @param {import("./server.js").Species[]} builtIn
   */
  constructor(painter, builtIn) {
    const {view, rig} = painter;
    this.painter = painter;
    this.builtIn = builtIn;
    this.asking = new AbortController();
    /** @type {Pick | null} */
    this.found = null;
    this.forest = "";
    view.on("open", () => this.close());
    view.on("change", () => forestOf(view.shot()) === this.forest ? this.unpin() : this.close());
    rig.addEventListener("move", () => {
      if (this.found && rig.camera !== rig.placed) showFacts({...this.found, depth: null});
    });
    onResize(() => this.unpin());
    onClick("close-card", () => this.close());
    addEventListener("keydown", (event) => event.key === "Escape" && this.close());
  }

  unpin() {
    this.asking.abort();
    pin.setAttribute("r", "0");
  }

  close() {
    this.unpin();
    this.found = null;
    card.hidden = true;
  }

  /** @param {import("./stage.js").Point} point */
  inspect(point) {
    this.unpin();
    const {signal} = this.asking = new AbortController();
    for (const [name, value] of Object.entries({cx: point.x, cy: point.y, r: 6})) pin.setAttribute(name, `${value}`);
    const settled = this.painter.rig.shot();
    return attempt("Looking", async () => {
      const [shot, {width, height}] = [await settled, this.painter.finished().overrides];
      const found = await pick(shot, point, signal, {width, height});
      signal.throwIfAborted();
      [this.found, this.forest] = [found, forestOf(shot)];
      showNames(found, [...shot.scene.species, ...this.builtIn]);
      showFacts(found);
      card.hidden = false;
    }, signal);
  }
}
