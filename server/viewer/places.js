// Goes to any longitude and latitude, on a server that is online.
import {find, onClick} from "./dom.js";
import {attempt} from "./retries.js";
import {askJson, scenePath, urlOf} from "./server.js";

/** @typedef {import("./view.js").View} View */

const dialog = find("place-dialog", HTMLDialogElement);
const field = find("place", HTMLInputElement);

const ANGLE = String.raw`([+-]?\d+(?:\.\d+)?)\s*°?\s*([NSEW]?)`;
const TWO_ANGLES = new RegExp(String.raw`^\s*@?${ANGLE}(?:\s*[,;]\s*|\s+)${ANGLE}\s*$`);

/**
 * The longitude comes first, unless letters say otherwise.
 * @param {string} text Such as "11.2, 47.4" or "47.4 N, 11.2 E".
 * @returns {string | null} The id of a place.
 */
function placeOf(text) {
  const [, first, firstSide, second, secondSide] = text.toUpperCase().replaceAll("−", "-").match(TWO_ANGLES) ?? [];
  if (!first) return null;
  const angles = [[first, firstSide], [second, secondSide]];
  if (/[NS]/.test(firstSide) || /[EW]/.test(secondSide)) angles.reverse();
  if (/[NS]/.test(angles[0][1]) || /[EW]/.test(angles[1][1])) return null;
  const [lon, lat] = angles.map(([number, side]) => Number(number) * (/[SW]/.test(side) ? -1 : 1));
  return Math.abs(lon) <= 180 && Math.abs(lat) <= 90 ? `@${lon},${lat}` : null;
}

/**
 * The server lists only the places that it was started with, so any other is asked for. Its id may come back spelt in
 * another way.
 * @param {View} view
 * @param {string} id
 * @param {AbortSignal} [signal]
 */
export async function fetchPlace(view, id, signal) {
  return view.scenes.find((scene) => scene.id === id) ?? view.learn(await askJson(urlOf(scenePath({id})), {signal}));
}

/** @param {View} view */
export function connectPlaces(view) {
  let going = new AbortController();
  view.on("open", () => going.abort());
  find("go-to", HTMLElement).hidden = false;
  onClick("go-to", () => {
    dialog.showModal();
    field.select();
  });
  field.addEventListener("input", () => field.setCustomValidity(placeOf(field.value) ? "" :
    "Give a longitude from -180 to 180, and then a latitude from -90 to 90."));
  dialog.addEventListener("submit", () => {
    const id = String(placeOf(field.value));
    dialog.close();
    going.abort();
    const {signal} = going = new AbortController();
    attempt("Fetching the land", async () => view.visit(await fetchPlace(view, id, signal), null), signal);
  });
}
