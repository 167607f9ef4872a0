// What each dropped file may be. The names are those of the parts that the server takes.

/** @type {Record<string, string>} */
export const ROLES = {
  trees: "Tree list",
  dem: "Elevation",
  cover: "Tree cover",
  canopy_height: "Canopy heights",
  landcover: "Land cover",
  imagery: "Aerial photo",
  stands: "Stands",
  roads: "Roads",
  rivers: "Rivers",
  grass_map: "Grass map",
  model: "Plant model",
};

const RASTER = /\.(tiff?|asc|img|jp2|hgt|nc|bil|png|jpe?g|webp)$/;

/** @type {[string, RegExp][]} The first that a raster's name matches. */
const RASTER_CLUES = [
  ["canopy_height", /chm|canopy.?h|vhm|ndsm/],
  ["landcover", /land.?(cover|use)|worldcover|corine|nlcd|class/],
  ["cover", /cover|tcc|tcd|density/],
  ["grass_map", /grass/],
  ["dem", /dem|dtm|elev|height|terrain/],
  ["imagery", /ortho|photo|image|rgb|naip|\.(png|jpe?g|webp)$/],
];

/** @type {[string, RegExp][]} The same for any other file. */
const OTHER_CLUES = [
  ["model", /\.(glb|gltf|obj)$|model/],
  ["roads", /road|track/],
  ["rivers", /river|stream/],
  ["stands", /stands|compartment/],
];

/**
 * A guess from a file's name, which the user can correct.
 * @param {string} fileName
 */
export function roleOf(fileName) {
  const name = fileName.toLowerCase();
  const [clues, usual] = RASTER.test(name) ? [RASTER_CLUES, "dem"] : [OTHER_CLUES, "trees"];
  return clues.find(([, clue]) => clue.test(name))?.[0] ?? usual;
}

/**
 * Why the server could not take these files, or else nothing.
 * @param {{file: File, role: string}[]} parts
 * @param {number} mostBytes
 */
export function faultOf(parts, mostBytes) {
  const roles = parts.map(({role}) => role);
  const repeated = roles.find((role, index) => roles.indexOf(role) !== index);
  if (parts.some(({file}) => /\.(shp|shx|dbf|prj|mtl)$/i.test(file.name))) {
    return "Put a Shapefile, or a model with its materials, into one zip file with all that belongs to it.";
  }
  if (repeated) return `Only one file can be the ${ROLES[repeated].toLowerCase()}. Say what the others are.`;
  if (roles.includes("model") && roles.length > 1) return "A plant model is drawn alone, so send no other file.";
  if (parts.reduce((sum, {file}) => sum + file.size, 0) <= mostBytes) return "";
  return `These files are too large. The server takes ${Number((mostBytes / 2 ** 20).toPrecision(3))} MiB at a time.`;
}
