// Shows the view as it was before its edits, beside the view itself, and says how much of the land they alter.
import {find, onClick} from "../dom.js";
import {attempt} from "../retries.js";
import {askJson, scenePath, urlOf} from "../server.js";
import {Shot} from "../shot.js";
import {rough} from "../stage.js";

const button = find("compare", HTMLButtonElement);
const share = find("altered", HTMLElement);

export class Comparison {
  /** @param {import("../view.js").View} view */
  constructor(view) {
    this.view = view;
    this.isWanted = false;
    /** The year of the scene's first saved edit, with the revision that it was read from. */
    this.saved = {revision: "", firstYear: Infinity};
    view.on("scene", () => this.readSavedEdits());
    view.on("show", () => this.refresh());
    view.on("change", () => share.replaceChildren());
    onClick("compare", () => {
      this.isWanted = !this.isWanted;
      view.change();
    });
  }

  readSavedEdits() {
    const {scene} = this.view;
    const saved = {revision: `${scene.id} ${scene.revision}`, firstYear: Infinity};
    if (saved.revision === this.saved.revision) return;
    this.saved = saved;
    if (scene.built_in) return;
    attempt("Reading the saved edits", async () => {
      /** @type {{edits: {year?: number}[]}} */
      const {edits} = await askJson(urlOf(scenePath(scene, "edits")));
      saved.firstYear = edits.reduce((first, {year = scene.year}) => Math.min(first, year), Infinity);
      if (this.isWanted) this.view.change();
      else this.refresh();
    });
  }

  /** What the view can be compared with. Saved edits cannot be left out, so it is a year before them. */
  before() {
    const now = this.view.shot();
    const {scene, parameters, edits} = now;
    if (edits.length) return {shot: new Shot(scene, parameters, []), captions: ["Before your edits", "After"]};
    const year = this.saved.firstYear <= now.year() ? Math.max(this.saved.firstYear - 1, scene.year - 50) : scene.year;
    if (year === now.year()) return null;
    const shot = new Shot(scene, {...parameters, year: String(year)}, []);
    return {shot, captions: [`In ${year}`, `In ${now.year()}`]};
  }

  /** The view, and the one to draw beside it, if any. */
  shots() {
    const before = this.isWanted && this.before();
    return [this.view.shot(), ...(before ? [before.shot] : [])];
  }

  refresh() {
    const before = this.before();
    const isOn = this.isWanted && before !== null;
    button.hidden = !before;
    button.setAttribute("aria-pressed", String(isOn));
    find("panes", HTMLElement).dataset.compares = String(isOn);
    ["caption-before", "caption-after"].forEach((id, index) => {
      find(id, HTMLElement).textContent = before?.captions[index] ?? "";
    });
  }

  /** @param {AbortSignal} signal */
  async measure(signal) {
    const [now, before] = this.shots();
    if (!before || !(now.edits.length || this.saved.firstYear <= now.year())) return;
    const {alteration} = await (await now.ask("render.json", {...rough(), layer: "color"}, signal)).json();
    signal.throwIfAborted();
    if (alteration) share.textContent = `${alteration.percent.toFixed(1)}% of the land in view is altered`;
  }
}
