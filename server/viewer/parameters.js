// What the page must know of the API's view parameters. These rules follow render/request/overlay.cpp.

/** @typedef {import("./server.js").Query} Query */

/** The value that takes away what a scene or a saved view sets for a parameter. */
export const UNSET = "none";

/** Those of the year, the time and the weather. */
export const CONDITIONS = [
  "year", "time", "t", "sun", "season", "snow", "wind_speed", "wind_direction", "wind_gust", "visibility",
  "cloud_cover", "fog_top", "exposure",
];

const LENS = ["fov", "hfov", "focal_length", "span"];

/** @param {string | undefined} projection */
export const isPanoramic = (projection) => ["equirectangular", "cylindrical", "fisheye"].includes(projection ?? "");

/** Mail programs and social sites add such names to the links that they pass on. */
export const TRACKING = /^(utm|mc|mtm|pk|hsa|gad|vero|mkt|ref)_|^_(ga|gl|hs)|(clid|braid|shid|sltid)$|^(si|ref|trk)$/i;

/**
 * @param {Query} query
 * @param {string[]} names
 * @returns {Query}
 */
export function only(query, names) {
  return Object.fromEntries(Object.entries(query).filter(([name]) => names.includes(name)));
}

/**
 * A part that is missing is empty. The clock keeps its seconds and its offset.
 * @param {string} time
 */
export function partsOfTime(time) {
  const [, date = "", clock = ""] = time.match(/^(\d{4}-\d\d-\d\d)?[T ]?(.*)$/s) ?? [];
  return {date, clock};
}

/**
 * The names that give way to a layer of parameters, although it does not set them.
 * @param {Query} base
 * @param {Query} over
 */
function displacedBy(base, over) {
  const projections = [base.projection, over.projection ?? base.projection];
  const swapsLens = projections[0] !== projections[1] && projections.some(isPanoramic);
  return [
    ...(swapsLens || LENS.some((name) => name in over) ? LENS : []),
    ...(over.time && over.time !== UNSET ? ["sun"] : []),
    ...(partsOfTime(over.time ?? "").date ? ["season"] : []),
  ];
}

/**
 * @param {Query} base
 * @param {import("./server.js").SavedView} layer
 * @returns {Query}
 */
export function overlaid(base, layer = {}) {
  const over = Object.fromEntries(Object.entries(layer).map(([name, value]) => [name, String(value)]));
  const displaced = displacedBy(base, over);
  const all = {...Object.fromEntries(Object.entries(base).filter(([name]) => !displaced.includes(name))), ...over};
  if (over.time && over.time !== UNSET) {
    const [given, earlier] = [partsOfTime(over.time), partsOfTime(base.time ?? "")];
    all.time = [given.date || earlier.date, given.clock || earlier.clock].filter(Boolean).join("T");
  }
  return Object.fromEntries(Object.entries(all).filter(([, value]) => value !== UNSET));
}
