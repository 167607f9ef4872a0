// The edits that are not saved. The tab's storage keeps each scene's through a reload.
import {download, fileName, find, onClick} from "./dom.js";
import {ask, askJson, posting, scenePath, urlOf} from "./server.js";
import {confirm, showFailure, waitFor} from "./status.js";

/** @typedef {import("./view.js").Edit} Edit */

const dialog = find("save-dialog", HTMLDialogElement);
const refusal = find("save-refusal", HTMLElement);

/** @param {import("./server.js").Scene} scene */
export const editsFileName = (scene) => fileName(`${scene.id}-edits.json`);

/** @param {import("./server.js").Scene} scene */
const storageKey = (scene) => `edits ${location.pathname} ${scene.id}`;

export class EditList {
  /** @param {import("./view.js").View} view */
  constructor(view) {
    this.view = view;
    /** @type {Edit[][]} Each is one step of undo. */
    this.strokes = [];
    /** @type {Edit[][]} */
    this.undone = [];
    /** @type {Set<string>} The scenes whose edits would be lost with the tab. */
    this.atRisk = new Set();
    view.on("scene", () => this.restore());
    onClick("undo", () => this.shift(this.strokes, this.undone));
    onClick("redo", () => this.shift(this.undone, this.strokes));
    onClick("download-edits", () => this.download());
    onClick("save-edits", () => {
      refusal.replaceChildren();
      dialog.showModal();
    });
    onClick("save-cancel", () => dialog.close());
    dialog.addEventListener("submit", (event) => this.submit(event));
    addEventListener("keydown", (event) => this.type(event));
    addEventListener("beforeunload", (event) => this.atRisk.size && event.preventDefault());
  }

  restore() {
    this.strokes = JSON.parse(sessionStorage.getItem(storageKey(this.view.scene)) ?? "[]");
    this.undone = [];
    this.refresh();
  }

  refresh() {
    const {scene} = this.view;
    const count = (this.view.edits = this.strokes.flat()).length;
    const enabled = {
      "undo": count, "redo": this.undone.length, "download-edits": count, "save-edits": count && !scene.built_in,
    };
    for (const [id, on] of Object.entries(enabled)) find(id, HTMLButtonElement).disabled = !on;
    find("edit-count", HTMLElement).textContent = `${count || "None"} unsaved`;
    find("edit-hint", HTMLElement).hidden = !(count && scene.built_in);
    if (count) this.atRisk.add(scene.id);
    else this.atRisk.delete(scene.id);
  }

  changed() {
    this.refresh();
    this.view.change();
    sessionStorage.setItem(storageKey(this.view.scene), JSON.stringify(this.strokes));
  }

  /**
   * Throws the server's reason if it would refuse these, so that no edit can cost the page its picture.
   * @param {Edit[]} edits
   */
  async check(edits) {
    const query = this.view.query({pixel: "0,0", width: "1", height: "1", quality: "draft", layer: "color"});
    await ask(urlOf(scenePath(this.view.scene, "pick"), query), posting({edits: [...this.view.edits, ...edits]}));
  }

  /** @param {Edit[]} stroke */
  add(stroke) {
    this.strokes.push(stroke);
    this.undone = [];
    this.changed();
  }

  /**
   * @param {Edit[][]} from
   * @param {Edit[][]} to
   */
  shift(from, to) {
    if (!from.length) return;
    to.push(...from.splice(-1));
    this.changed();
  }

  /** @param {KeyboardEvent} event */
  type(event) {
    if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z" || dialog.open) return;
    event.preventDefault();
    find(event.shiftKey ? "redo" : "undo", HTMLButtonElement).click();
  }

  download() {
    const text = `[\n${this.view.edits.map((edit) => `  ${JSON.stringify(edit)}`).join(",\n")}\n]\n`;
    download(new Blob([text], {type: "application/json"}), editsFileName(this.view.scene));
    this.atRisk.delete(this.view.scene.id);
  }

  /** @param {Event} event */
  async submit(event) {
    event.preventDefault();
    const button = find("save-confirm", HTMLButtonElement);
    button.disabled = true; // A second press would save them twice.
    try {
      await waitFor("Saving", this.save(find("token", HTMLInputElement).value));
      dialog.close();
    } catch (error) {
      if (dialog.open && error instanceof Error) refusal.textContent = `Not saved: ${error.message}`;
      else showFailure(error);
    }
    button.disabled = false;
  }

  /** @param {string} token */
  async save(token) {
    const [{scene}, strokes] = [this.view, [...this.strokes]];
    const request = posting(strokes.flat(), {Authorization: `Bearer ${token}`});
    const {revision, edits} = await askJson(urlOf(scenePath(scene, "edits")), request);
    const held = JSON.parse(sessionStorage.getItem(storageKey(scene)) ?? "[]");
    sessionStorage.setItem(storageKey(scene), JSON.stringify(held.slice(strokes.length)));
    scene.revision = revision;
    this.atRisk.delete(scene.id);
    this.restore();
    this.view.change();
    confirm(`Saved ${edits.length} ${edits.length === 1 ? "edit" : "edits"}`);
  }
}
