// The card that says what was clicked.
import {find, make, onClick} from "./dom.js";
import {pick} from "./stage.js";
import {attempt} from "./status.js";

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

/** @param {Awaited<ReturnType<typeof pick>>} found */
function factsOf({plant, position, depth}) {
  if (!position || depth === null) return {};
  const [lon, lat, altitude] = plant ? [plant.x, plant.y, plant.z] : position;
  const where = {
    Latitude: degrees(lat, "NS"), Longitude: degrees(lon, "EW"), Elevation: metres(altitude), Distance: metres(depth),
  };
  if (!plant) return where;
  return {
    Height: metres(plant.height_m),
    Crown: metres(plant.crown_diameter_m),
    Trunk: `${Math.round(plant.dbh_cm)} cm`,
    Status: plant.status,
    ...where,
    Id: plant.id,
    ...(plant.source_id && {"Source id": plant.source_id}),
  };
}

/**
 * @param {import("./painter.js").Painter} painter
 * @param {import("./server.js").Species[]} builtIn
 * @returns {(point: import("./stage.js").Point) => void}
 */
export function makeInspector(painter, builtIn) {
  const {view} = painter;
  let asking = new AbortController();
  const unpin = () => {
    asking.abort();
    pin.setAttribute("r", "0");
  };
  const close = () => {
    unpin();
    card.hidden = true;
  };
  view.on("change", unpin);
  view.on("open", close);
  onClick("close-card", close);
  addEventListener("keydown", (event) => event.key === "Escape" && close());

  return (point) => attempt("Looking", async () => {
    unpin();
    asking = new AbortController();
    for (const [name, value] of Object.entries({cx: point.x, cy: point.y, r: 6})) pin.setAttribute(name, `${value}`);
    const {width, height} = painter.finished().overrides;
    const found = await pick(view, point, {width, height}, asking.signal);
    const species = [...view.scene.species, ...builtIn].find(({name}) => name === found.plant?.species);
    find("card-title", HTMLElement).textContent = found.plant?.species ?? found.class;
    find("card-latin", HTMLElement).textContent = species?.latin_name ?? "";
    find("card-facts", HTMLElement).replaceChildren(
      ...Object.entries(factsOf(found)).flatMap(([name, value]) => [make("dt", {}, name), make("dd", {}, value)]));
    card.hidden = false;
  });
}
