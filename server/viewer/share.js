// Takes the view out of the page: as a link, a command or a file.
import {download, fileName, make, onClick} from "./dom.js";
import {editsFileName} from "./editing/edits.js";
import {isPanoramic} from "./parameters.js";
import {formatOf} from "./picture/layers.js";
import {attempt} from "./retries.js";
import {scenePath, urlOf} from "./server.js";
import {confirm} from "./status.js";

/** @typedef {import("./picture/painter.js").Painter} Painter */

/**
 * For a POSIX shell.
 * @param {string[]} words
 */
function commandOf(words) {
  return words.map((word) => /^[\w.,:=/@+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`).join(" ");
}

/**
 * The picture to take away. A panorama is small on the page, so it has the API's own size. A sphere is a JPEG, since
 * only that tells other programs what it is.
 * @param {Painter} painter
 */
function orderOf(painter) {
  const {projection, layer} = painter.view.inForce();
  if (!isPanoramic(projection) || painter.view.playing) return painter.finished();
  return {route: `render.${formatOf(layer, projection === "equirectangular" ? "jpg" : "png")}`, overrides: {}};
}

/** @param {Painter} painter */
function pictureName(painter) {
  return fileName(orderOf(painter).route.replace("render", () => painter.view.scene.id));
}

/**
 * A path that no program takes for a flag.
 * @param {string} name
 */
const asPath = (name) => name.startsWith("-") ? `./${name}` : name;

/** @param {Painter} painter */
function curlCommand(painter) {
  const [{view}, {route, overrides}] = [painter, orderOf(painter)];
  const url = urlOf(scenePath(view.scene, route), view.shot().query(overrides));
  const {edits} = view;
  const body = edits.length ? ["-H", "Content-Type: application/json", "-d", JSON.stringify({edits})] : [];
  return commandOf(["curl", "--fail", "--globoff", url, ...body, "-o", pictureName(painter)]);
}

/** @param {Painter} painter */
function renderCommand(painter) {
  const {scene, edits} = painter.view;
  const flags = Object.entries(painter.view.shot().query(orderOf(painter).overrides))
    .filter(([name]) => !name.startsWith("_"))
    .map(([name, value]) => `--${name.replaceAll("_", "-")}=${value}`);
  if (edits.length) flags.push(`--edits=${editsFileName(scene)}`);
  const input = scene.built_in ? scene.id : asPath(`${scene.id}.json`);
  return commandOf(["verdure", "render", input, ...flags, "-o", pictureName(painter)]);
}

/**
 * A page that came over plain HTTP from another machine has no `navigator.clipboard`.
 * @param {string} text
 * @param {string} done
 */
function copy(text, done) {
  const {activeElement} = document;
  const area = make("textarea", {value: text, className: "offstage", readOnly: true});
  document.body.append(area);
  area.select();
  const copied = document.execCommand("copy");
  area.remove();
  if (activeElement instanceof HTMLElement) activeElement.focus();
  confirm(copied ? done : "The browser does not let this page copy");
}

/** @param {Painter} painter */
export function connectSharing(painter) {
  const {view} = painter;
  onClick("copy-link", () => copy(view.link(), "Copied the link"));
  onClick("copy-curl", () => copy(curlCommand(painter), "Copied the curl command"));
  onClick("copy-command", () => {
    const reminder = view.edits.length ? "; download the edits to run it" : "";
    copy(renderCommand(painter), `Copied the command line${reminder}`);
  });
  onClick("download", () => {
    const [shot, {route, overrides}, name] = [painter.rig.shot(), orderOf(painter), pictureName(painter)];
    attempt("Drawing the picture to download", async () =>
      download(await (await (await shot).ask(route, overrides)).blob(), name));
  });
}
