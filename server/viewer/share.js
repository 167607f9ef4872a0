// Takes the view out of the page: as a link, a command or a file.
import {download, fileName, make, onClick} from "./dom.js";
import {editsFileName} from "./edits.js";
import {scenePath, urlOf} from "./server.js";
import {attempt, confirm} from "./status.js";

/** @typedef {import("./painter.js").Painter} Painter */

/**
 * For a POSIX shell.
 * @param {string[]} words
 */
function commandOf(words) {
  return words.map((word) => /^[\w.,:=/@+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`).join(" ");
}

/** @param {Painter} painter */
function pictureName(painter) {
  return fileName(painter.finished().route.replace("render", () => painter.view.scene.id));
}

/**
 * A path that no program takes for a flag.
 * @param {string} name
 */
const asPath = (name) => name.startsWith("-") ? `./${name}` : name;

/** @param {Painter} painter */
function curlCommand(painter) {
  const [{view}, {route, overrides}] = [painter, painter.finished()];
  const url = urlOf(scenePath(view.scene, route), view.query(overrides));
  const {edits} = view;
  const body = edits.length ? ["-H", "Content-Type: application/json", "-d", JSON.stringify({edits})] : [];
  return commandOf(["curl", "--fail", "--globoff", url, ...body, "-o", pictureName(painter)]);
}

/** @param {Painter} painter */
function renderCommand(painter) {
  const {scene, edits} = painter.view;
  const flags = Object.entries(painter.view.query(painter.finished().overrides))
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
  onClick("download", () => attempt("Drawing the picture to download", async () => {
    const [{route, overrides}, name] = [painter.finished(), pictureName(painter)];
    download(await (await view.ask(route, overrides)).blob(), name);
  }));
}
