// The choice of a scene and of its saved views.
import {find, make} from "./dom.js";

/** @typedef {import("./view.js").View} View */

const sceneList = find("scene", HTMLSelectElement);
const viewList = find("views", HTMLElement);

/** @param {View} view */
function showList(view) {
  sceneList.replaceChildren(...view.scenes.map(({id}) => make("option", {value: id}, id)));
  sceneList.value = view.scene.id;
}

/** @param {View} view */
function showScene(view) {
  const {scene} = view;
  sceneList.value = scene.id;
  find("attribution", HTMLElement).textContent = scene.attribution;
  document.title = `${scene.id} · Verdure`;
  const names = [...(scene.default_view ? [] : [""]), ...Object.keys(scene.views)];
  const shown = JSON.stringify(names);
  if (viewList.dataset.names === shown) return; // A button keeps the focus.
  viewList.dataset.names = shown;
  viewList.replaceChildren(...names.map((value) => {
    const onclick = () => view.visit(view.scene, value || null);
    return make("button", {type: "button", value, onclick}, value || "overview");
  }));
}

/** @param {View} view */
function markView(view) {
  for (const button of viewList.querySelectorAll("button")) {
    button.setAttribute("aria-pressed", String(button.value === (view.parameters.view ?? "")));
  }
}

/** @param {View} view */
export function connectScenes(view) {
  sceneList.addEventListener("change", () => view.visit(view.scenes[sceneList.selectedIndex], null));
  view.on("list", () => showList(view));
  view.on("scene", () => showScene(view));
  view.on("show", () => markView(view));
  showList(view);
}
