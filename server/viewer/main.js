import {Brush} from "./brush.js";
import {connectControls} from "./controls.js";
import {find, onClick} from "./dom.js";
import {EditList} from "./edits.js";
import {Gestures} from "./gestures.js";
import {makeInspector} from "./inspector.js";
import {SceneMap} from "./map.js";
import {Painter} from "./painter.js";
import {Rig} from "./rig.js";
import {Problem, askJson, urlOf} from "./server.js";
import {connectSharing} from "./share.js";
import {stage} from "./stage.js";
import {clearOtherFailure, showFailure, waitFor} from "./status.js";
import {View} from "./view.js";

/** @param {() => void} listener */
function onResize(listener) {
  const size = () => `${stage.clientWidth} ${stage.clientHeight}`;
  let known = size();
  new ResizeObserver(() => {
    if (known !== size()) listener();
    known = size();
  }).observe(stage);
}

/** @param {View} view */
function followUrl(view) {
  try {
    view.openUrl();
  } catch (error) {
    showFailure(error);
  }
}

/**
 * The server lists only the places that it was started with, so one that the page's URL names is asked for.
 * @param {import("./server.js").Scene[]} scenes
 */
async function addLinkedPlace(scenes) {
  const url = new URL(location.href);
  const id = url.searchParams.get("scene");
  if (!id?.startsWith("@")) return;
  const place = await askJson(urlOf(`v1/scenes/${encodeURIComponent(id)}`));
  if (!scenes.some((scene) => scene.id === place.id)) scenes.push(place);
  if (place.id === id) return;
  url.searchParams.set("scene", place.id); // The server may spell the numbers in another way.
  history.replaceState(null, "", url);
}

async function start() {
  const [{scenes}, {species}] = await Promise.all(["v1/scenes", "v1/species"].map((path) => askJson(urlOf(path))));
  const {gpu} = await askJson(urlOf("healthz")); // A server that is starting does not know yet.
  await addLinkedPlace(scenes);
  if (!scenes.length) throw new Problem("No scenes", "The server has none to show.");
  const view = new View(scenes);
  const rig = new Rig(view);
  const brush = new Brush(rig, new EditList(view), species);
  connectControls(view);
  const painter = new Painter(view, rig, gpu);
  new Gestures(rig, brush, {inspect: makeInspector(painter, species), hold: (held) => { painter.held = held; }});
  new SceneMap(rig);
  connectSharing(painter);
  view.on("change", clearOtherFailure);
  onClick("reset", () => view.visit(view.scene, null));
  onResize(() => painter.repaint());
  addEventListener("popstate", () => followUrl(view));
  followUrl(view);
}

find("api-link", HTMLAnchorElement).href = urlOf("viewer/api.html");
onClick("help", () => find("help-dialog", HTMLDialogElement).showModal());
onClick("close-help", () => find("help-dialog", HTMLDialogElement).close());
for (const form of document.forms) form.addEventListener("submit", (event) => event.preventDefault());
waitFor("Connecting", start()).catch((error) => showFailure(error, () => location.reload()));
