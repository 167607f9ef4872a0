// The choice of scene and saved view, and the panel's fields, whose names are view parameters.
import {find, make, onClick, onField} from "./dom.js";
import {formatOf} from "./layers.js";
import {UNSET, partsOfTime} from "./view.js";

/** @typedef {import("./view.js").View} View */
/** @typedef {HTMLInputElement | HTMLSelectElement} Field */

const form = find("conditions", HTMLFormElement);
const sceneList = find("scene", HTMLSelectElement);
const viewList = find("views", HTMLElement);
const fog = find("fog_top", HTMLInputElement);

/** What the server takes where nothing is given. */
const USUAL = {
  season: "", wind_speed: "0", wind_direction: "270", wind_gust: "0.4", visibility: "80", cloud_cover: "0",
  exposure: "0", layer: "color", quality: "standard",
};
const LOWEST_FOG_METRES = -500;
const BREEZE = "6";
const COMPASS = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];

/** @param {number} minutes */
function clockOf(minutes) {
  return [Math.floor(minutes / 60), minutes % 60].map((part) => String(part).padStart(2, "0")).join(":");
}

/** @type {Record<string, (value: number) => string>} */
const READINGS = {
  minutes: clockOf,
  wind_speed: (speed) => `${speed} m/s`,
  wind_direction: (from) => `${COMPASS[Math.round((from + 360) / 45) % 8]} ${from}°`,
  wind_gust: (share) => `${Math.round(100 * share)}%`,
  cloud_cover: (share) => `${Math.round(100 * share)}%`,
  visibility: (kilometres) => `${kilometres} km`,
  fog_top: (top) => top <= Number(fog.min) ? "None" : `${top} m`,
  exposure: (stops) => `${stops > 0 ? "+" : ""}${stops} EV`,
};

/**
 * @param {View} view
 * @returns {Record<string, string>} By the fields' names.
 */
function valuesOf(view) {
  const inForce = view.inForce();
  const {date, clock} = partsOfTime(inForce.time ?? "");
  const [hours, minutes] = (clock || "08:30").split(/\D/).map(Number);
  const [, south, , north] = view.scene.bounds_lonlat;
  const summer = south + north < 0 ? "2026-01-15" : "2026-07-15";
  return {...USUAL, fog_top: fog.min, ...inForce, date: date || summer, minutes: String(60 * hours + minutes)};
}

/**
 * @param {View} view
 * @param {Field} field
 * @returns {Record<string, string | null>}
 */
function changesOf(view, {name, value}) {
  const own = partsOfTime(view.parameters.time ?? "");
  const timed = (/** @type {string} */ date, clock = own.clock) =>
    ({time: [date, clock].filter(Boolean).join("T") || null, sun: null});
  if (name === "minutes") return timed(own.date, clockOf(Number(value)));
  if (name === "date") return {...timed(value), season: null};
  // Only a date overrules the season of a saved view.
  if (name === "season" && !value) return {...timed(valuesOf(view).date), season: null};
  return {[name]: name === "fog_top" && value === fog.min ? UNSET : value};
}

/** @param {View} view */
function showValues(view) {
  const values = valuesOf(view);
  for (const field of /** @type {NodeListOf<Field>} */ (form.querySelectorAll("input, select"))) {
    const value = values[field.name];
    const isBeingTyped = field.type === "date" && field === document.activeElement;
    if (!isBeingTyped) field.value = value;
    const output = field.parentElement?.querySelector("output");
    if (!output) continue;
    output.textContent = field.name === "minutes" && values.sun ? "Fixed sun" : READINGS[field.name](Number(value));
    field.setAttribute("aria-valuetext", output.textContent);
  }
  const play = find("play", HTMLButtonElement);
  play.setAttribute("aria-pressed", String(view.playing));
  find("play-label", HTMLElement).textContent = view.playing ? "Stop" : "Play";
  for (const button of viewList.querySelectorAll("button")) {
    button.setAttribute("aria-pressed", String(button.value === (view.parameters.view ?? "")));
  }
}

/** @param {View} view */
function showScene(view) {
  const {scene} = view;
  const [low, high] = scene.elevation_range;
  fog.min = String(Math.max(10 * Math.floor(low / 10) - 10, LOWEST_FOG_METRES));
  fog.max = String(Math.min(high + 100, 9000));
  sceneList.value = scene.id;
  find("attribution", HTMLElement).textContent = scene.attribution;
  document.title = `${scene.id} · Verdure`;
  if (viewList.dataset.scene === scene.id) return; // A button keeps the focus.
  viewList.dataset.scene = scene.id;
  const names = [...(scene.default_view ? [] : [""]), ...Object.keys(scene.views)];
  viewList.replaceChildren(...names.map((name) =>
    make("button", {type: "button", value: name, onclick: () => view.visit(scene, name || null)}, name || "overview")));
}

/** @param {string | undefined} layer */
const canMove = (layer) => formatOf(layer, "apng") === "apng";

/** @param {View} view */
function togglePlaying(view) {
  const {wind_speed: speed, layer} = valuesOf(view);
  view.playing = !view.playing;
  const needed = {...(!Number(speed) && {wind_speed: BREEZE}), ...(!canMove(layer) && {layer: "color"})};
  view.change(view.playing ? needed : {});
}

/** @param {View} view */
export function connectControls(view) {
  sceneList.replaceChildren(...view.scenes.map(({id}) => make("option", {value: id}, id)));
  sceneList.addEventListener("change", () => view.visit(view.scenes[sceneList.selectedIndex], null));
  onField(form, (field) => {
    if (!field.validity.valid) return; // Such as a year that is half typed.
    if (field.name === "layer" && !canMove(field.value)) view.playing = false;
    view.change(changesOf(view, field));
  });
  onClick("play", () => togglePlaying(view));
  view.on("scene", () => showScene(view));
  view.on("open", () => { view.playing = false; });
  view.on("change", () => showValues(view));
}
