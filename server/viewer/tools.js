// The tool that a click or a drag uses. The bar offers only those that suit the scene and the projection.
import {isPlanet} from "./camera/world.js";
import {find, onField} from "./dom.js";
import {isPanoramic} from "./parameters.js";
import {stage} from "./stage.js";

const form = find("tools", HTMLFormElement);
const BRUSHES = ["plant", "paint", "thin", "clear", "road"];

/** Fires "choose" for another tool. */
export class Tools extends EventTarget {
  /** @param {import("./view.js").View} view */
  constructor(view) {
    super();
    this.view = view;
    onField(form, () => this.announce());
    view.on("show", () => this.offer());
    addEventListener("keydown", ({key}) => key === "Escape" && this.chosen() === "stand" && this.choose("orbit"));
  }

  chosen() {
    return String(new FormData(form).get("tool"));
  }

  isBrush() {
    return BRUSHES.includes(this.chosen());
  }

  /** @param {string} tool */
  choose(tool) {
    for (const radio of form.querySelectorAll("input")) radio.checked = radio.value === tool;
    this.announce();
  }

  offer() {
    const unfit = isPanoramic(this.view.inForce().projection) ? BRUSHES : isPlanet(this.view.scene) ? ["road"] : [];
    for (const label of form.querySelectorAll("label")) {
      label.hidden = unfit.includes(label.querySelector("input")?.value ?? "");
    }
    if (unfit.includes(this.chosen())) this.choose("orbit");
  }

  announce() {
    stage.dataset.tool = this.chosen();
    find("stand-hint", HTMLElement).hidden = this.chosen() !== "stand";
    this.dispatchEvent(new Event("choose"));
    if (this.view.showsEdge === this.isBrush()) return;
    this.view.showsEdge = this.isBrush();
    this.view.change();
  }
}
