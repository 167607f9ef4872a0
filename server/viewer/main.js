import {Gestures} from "./camera/gestures.js";
import {connectKeys} from "./camera/keys.js";
import {Pilot} from "./camera/pilot.js";
import {Rig} from "./camera/rig.js";
import {connectControls} from "./controls.js";
import {find, onClick} from "./dom.js";
import {Brush} from "./editing/brush.js";
import {EditList} from "./editing/edits.js";
import {Inspector} from "./inspector.js";
import {SceneMap} from "./map.js";
import {Comparison} from "./picture/comparison.js";
import {Painter} from "./picture/painter.js";
import {connectPlaces, fetchPlace} from "./places.js";
import {persistently} from "./retries.js";
import {followRevisions} from "./revisions.js";
import {connectScenes} from "./scenes.js";
import {Uploads} from "./sending/uploads.js";
import {Problem, askJson, urlOf} from "./server.js";
import {connectSharing} from "./share.js";
import {guardSliders} from "./sliders.js";
import {hidePastFailure, showFailure, waitFor} from "./status.js";
import {Tools} from "./tools.js";
import {View} from "./view.js";

/** @typedef {import("./server.js").Species} Species */

const NO_UPLOADS = {render: false, store: false, max_bytes: 0};

async function describeServer() {
  const [list, {species}] = await Promise.all(["v1/scenes", "v1/species"].map((path) => askJson(urlOf(path))));
  const {gpu, online} = await askJson(urlOf("healthz")); // A server that is starting does not know yet.
  return {scenes: list.scenes, uploads: list.uploads ?? NO_UPLOADS, species, gpu, online};
}

/**
 * If the URL cannot be followed, a default view opens, and the page says why.
 * @param {View} view
 */
async function followUrl(view) {
  const url = new URL(location.href);
  const id = url.searchParams.get("scene") ?? "";
  const untilOpen = new AbortController();
  view.addEventListener("open", () => untilOpen.abort(), {once: true});
  try {
    if (id.startsWith("@")) {
      const fetching = persistently(() => fetchPlace(view, id, untilOpen.signal), untilOpen.signal);
      url.searchParams.set("scene", (await waitFor("Fetching the land", fetching)).id);
      history.replaceState(null, "", url);
    }
    view.openUrl();
  } catch (error) {
    if (untilOpen.signal.aborted) return; // The user has chosen another scene meanwhile.
    if (view.scenes.length) view.open(view.scenes.find((scene) => scene.id === id) ?? view.scenes[0], {});
    showFailure(error);
  }
}

/**
 * @param {View} view
 * @param {{species: Species[], gpu: boolean}} server
 */
function connectParts(view, {species, gpu}) {
  const [rig, tools, edits] = [new Rig(view), new Tools(view), new EditList(view)];
  const [pilot, painter] = [new Pilot(rig), new Painter(rig, new Comparison(view), gpu)];
  const hands = {
    tools,
    brush: new Brush(rig, tools, edits, species),
    inspector: new Inspector(painter, species),
    hold: (/** @type {boolean} */ held) => { painter.held = held; },
  };
  new Gestures(pilot, hands);
  connectKeys(pilot, hands);
  new SceneMap(pilot);
  connectScenes(view);
  connectControls(painter, pilot);
  connectSharing(painter);
  followRevisions(view);
  view.on("change", hidePastFailure);
  view.on("show", () => { find("api-link", HTMLAnchorElement).href = urlOf("viewer/api.html", {back: view.query()}); });
  onClick("reset", () => view.push(view.scene, {}));
}

async function start() {
  const server = await persistently(describeServer);
  const view = new View(server.scenes);
  new Uploads(view, server.uploads);
  if (server.online) connectPlaces(view);
  addEventListener("popstate", () => followUrl(view));
  // A server may start with no scenes, and get its first from a place or from the user's files.
  if (view.scenes.length) connectParts(view, server);
  else view.addEventListener("list", () => connectParts(view, server), {once: true});
  await followUrl(view);
}

/** @param {Error} error */
function failToStart(error) {
  if (!(error instanceof Problem && error.status === 401)) {
    showFailure(error, {retry: () => location.reload()});
    return;
  }
  const dialog = find("key-dialog", HTMLDialogElement);
  find("key-reason", HTMLElement).textContent = error.message;
  dialog.addEventListener("cancel", (event) => event.preventDefault());
  dialog.addEventListener("submit", () => {
    const url = new URL(location.href);
    url.searchParams.set("key", find("key", HTMLInputElement).value);
    location.replace(url);
  });
  dialog.showModal();
}

find("api-link", HTMLAnchorElement).href = urlOf("viewer/api.html");
onClick("help", () => find("help-dialog", HTMLDialogElement).showModal());
for (const form of document.forms) form.addEventListener("submit", (event) => event.preventDefault());
for (const button of document.querySelectorAll("dialog [data-closes]")) {
  button.addEventListener("click", () => button.closest("dialog")?.close());
}
guardSliders(find("panel", HTMLElement));
waitFor("Connecting", start()).catch(failToStart);
