// The panel's fields, whose names are view parameters.
import {isPlanet} from "./camera/world.js";
import {find, onClick, onField} from "./dom.js";
import {UNSET, partsOfTime} from "./parameters.js";
import {formatOf} from "./picture/layers.js";

/** @typedef {import("./view.js").View} View */
/** @typedef {import("./picture/painter.js").Painter} Painter */
/** @typedef {HTMLInputElement | HTMLSelectElement} Field */

const form = find("conditions", HTMLFormElement);
const year = find("year", HTMLInputElement);
const dateField = find("date", HTMLInputElement);
const fog = find("fog_top", HTMLInputElement);

/** What the server takes where nothing is given. */
const USUAL = {
  season: "", wind_speed: "0", wind_direction: "270", wind_gust: "0.4", visibility: "80", cloud_cover: "0",
  exposure: "0", layer: "color", quality: "standard", projection: "perspective",
};
const LOWEST_FOG_METRES = -500;
/** The API goes further both ways, but a longer slider could not be set to the year. */
const YEARS = {back: 20, ahead: 100};
const BREEZE = "6";
const COMPASS = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];

/** @param {number} minutes */
function clockOf(minutes) {
  return [Math.floor(minutes / 60), minutes % 60].map((part) => String(part).padStart(2, "0")).join(":");
}

/** @type {Record<string, (value: number) => string>} */
const READINGS = {
  year: String,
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
 * The latitude whose summer is drawn when there is no date. On a planet it is that of the target, or else of the eye.
 * @param {import("./camera/rig.js").Rig} rig
 */
function rulingLatitude({view: {scene, parameters}, placed}) {
  const [, south, , north] = scene.bounds_lonlat;
  if (!isPlanet(scene)) return (south + north) / 2;
  return Number((parameters.target ?? parameters.eye)?.split(",")[1] ?? placed?.lat ?? 0);
}

/**
 * What is drawn, by the fields' names.
 * @param {Painter} painter
 * @returns {Record<string, string>}
 */
function valuesOf(painter) {
  const {view} = painter;
  const inForce = view.inForce();
  const {date, clock} = partsOfTime(inForce.time ?? "");
  const [hours, minutes] = (clock || "08:30").split(/\D/).map(Number);
  const summer = rulingLatitude(painter.rig) < 0 ? "2026-01-15" : "2026-07-15";
  const time = {date: date || summer, minutes: String(60 * hours + minutes), year: String(view.shot().year())};
  const lens = painter.rig.camera && {projection: painter.rig.camera.projection};
  return {...USUAL, fog_top: fog.min, ...inForce, ...time, ...lens, ...painter.finished().overrides};
}

/**
 * @param {Painter} painter
 * @param {Field} field
 * @returns {Record<string, string | null>}
 */
function changesOf(painter, {name, value}) {
  const own = partsOfTime(painter.view.parameters.time ?? "");
  const timed = (/** @type {string} */ date, clock = own.clock) =>
    ({time: [date, clock].filter(Boolean).join("T") || null, sun: null});
  if (name === "minutes") return timed(own.date, clockOf(Number(value)));
  if (name === "date") return {...timed(value), season: null};
  // Only a date overrules the season of a saved view.
  if (name === "season" && !value) return {...timed(valuesOf(painter).date), season: null};
  return {[name]: name === "fog_top" && value === fog.min ? UNSET : value};
}

/** @param {View} view */
function fitRanges(view) {
  const [{scene}, shownYear] = [view, view.shot().year()];
  const [low, high] = scene.elevation_range;
  fog.min = String(Math.max(10 * Math.floor(low / 10) - 10, LOWEST_FOG_METRES));
  fog.max = String(Math.min(high + 100, 9000));
  year.min = String(Math.min(scene.year - YEARS.back, shownYear));
  year.max = String(Math.max(scene.year + YEARS.ahead, shownYear));
}

/** @param {Painter} painter */
function showValues(painter) {
  const {view} = painter;
  fitRanges(view);
  const values = valuesOf(painter);
  // With a fixed sun and a named season, the date has no say in the picture.
  if (values.sun && values.season) values.date = "";
  for (const field of /** @type {NodeListOf<Field>} */ (form.querySelectorAll("input, select"))) {
    const value = values[field.name];
    const isBeingTyped = field === dateField && field === document.activeElement;
    if (!isBeingTyped) field.value = value;
    const output = field.parentElement?.querySelector("output");
    if (!output) continue;
    output.textContent = field.name === "minutes" && values.sun ? "Fixed sun" : READINGS[field.name](Number(value));
    field.setAttribute("aria-valuetext", output.textContent);
  }
  find("quality", HTMLSelectElement).disabled = "quality" in painter.finished().overrides;
  find("play", HTMLButtonElement).setAttribute("aria-pressed", String(view.playing));
  find("play-label", HTMLElement).textContent = view.playing ? "Stop" : "Play";
}

/** @param {string | undefined} layer */
const canMove = (layer) => formatOf(layer, "apng") === "apng";

/** @param {Painter} painter */
function togglePlaying(painter) {
  const [{view}, {wind_speed: speed, layer}] = [painter, valuesOf(painter)];
  view.playing = !view.playing;
  const needed = {...(!Number(speed) && {wind_speed: BREEZE}), ...(!canMove(layer) && {layer: "color"})};
  view.change(view.playing ? needed : {});
}

/**
 * @param {Painter} painter
 * @param {import("./camera/pilot.js").Pilot} pilot
 */
export function connectControls(painter, pilot) {
  const {view, rig} = painter;
  onField(form, (field) => {
    if (!field.validity.valid) return; // Such as a year that is half typed.
    if (field.name === "layer" && !canMove(field.value)) view.playing = false;
    if (field.name === "projection") pilot.project(field.value);
    else view.change(changesOf(painter, field));
  });
  dateField.addEventListener("blur", () => showValues(painter));
  dateField.addEventListener("keydown", ({key}) => key === "Enter" && dateField.blur());
  onClick("play", () => togglePlaying(painter));
  view.on("show", () => showValues(painter));
  rig.addEventListener("settle", () => showValues(painter));
}
