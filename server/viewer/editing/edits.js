// The edits that are not saved, and the buttons that undo, download and save them.
import {download, fileName, find, isTyping, onClick} from "../dom.js";
import {attempt, persistently} from "../retries.js";
import {announceRevision} from "../revisions.js";
import {Problem, askJson, posting, scenePath, signedWith, urlOf} from "../server.js";
import {Shot} from "../shot.js";
import {confirm, showFailure, waitFor} from "../status.js";
import {StrokeHistory} from "./history.js";

/** @typedef {import("../shot.js").Edit} Edit */

const dialog = find("save-dialog", HTMLDialogElement);
const refusal = find("save-refusal", HTMLElement);

/** @param {import("../server.js").Scene} scene */
export const editsFileName = (scene) => fileName(`${scene.id}-edits.json`);

/**
 * With its `uid` the server saves an edit once, however often it is sent. With its own `seed` it fells the
 * same trees, whatever others save meanwhile.
 * @param {Edit} edit
 */
function identified(edit) {
  const [seed, ...words] = crypto.getRandomValues(new Uint32Array(4));
  const uid = words.map((word) => word.toString(16).padStart(8, "0")).join("");
  return {...edit, uid, ...(edit.op !== "clear" && edit.op !== "road" && {seed})};
}

/** @param {Error} error */
function reasonOf(error) {
  const hasNoToken = error instanceof Problem && error.status === 403;
  return hasNoToken ? "This server does not let anyone save. Download the edits to keep them." : error.message;
}

export class EditList {
  /** @param {import("../view.js").View} view */
  constructor(view) {
    this.view = view;
    this.histories = new Map(view.scenes.map((scene) => [scene, new StrokeHistory(scene)]));
    view.on("scene", () => this.refresh());
    onClick("undo", () => this.step("undo"));
    onClick("redo", () => this.step("redo"));
    onClick("download-edits", () => attempt("Collecting the edits", () => this.download()));
    onClick("save-edits", () => {
      refusal.replaceChildren();
      dialog.showModal();
    });
    dialog.addEventListener("submit", (event) => this.submit(event));
    addEventListener("keydown", (event) => this.type(event));
    addEventListener("beforeunload", (event) => {
      if ([...this.histories.values()].some((each) => each.isAtRisk())) event.preventDefault();
    });
  }

  historyOf(scene = this.view.scene) {
    if (!this.histories.has(scene)) this.histories.set(scene, new StrokeHistory(scene));
    return /** @type {StrokeHistory} */ (this.histories.get(scene));
  }

  refresh() {
    const {scene} = this.view;
    const {done, undone} = this.historyOf();
    const count = (this.view.edits = this.historyOf().edits()).length;
    const enabled = {
      "undo": done.length, "redo": undone.length, "download-edits": count, "save-edits": count && !scene.built_in,
    };
    for (const [id, on] of Object.entries(enabled)) find(id, HTMLButtonElement).disabled = !on;
    find("edit-count", HTMLElement).textContent = `${count || "None"} unsaved`;
    find("edit-hint", HTMLElement).hidden = !(count && scene.built_in);
    find("edit-section", HTMLElement).hidden = !done.length && !undone.length;
  }

  /** @param {import("../server.js").Scene} scene It may no longer be the one that is shown. */
  changed(scene) {
    this.refresh();
    if (scene === this.view.scene) this.view.change();
    this.historyOf(scene).store();
  }

  /**
   * Adds a stroke to the scene that is shown now. Throws the server's reason if it would refuse the edits, so
   * that no edit can cost the page its picture.
   * @param {Promise<Edit[]>} work
   */
  async add(work) {
    const {scene, parameters} = this.view.shot();
    const onePixel = {pixel: "0,0", width: "1", height: "1", quality: "draft", layer: "color"};
    const adding = this.historyOf(scene).add(work.then(async (found) => {
      const edits = found.map(identified);
      const edited = new Shot(scene, parameters, [...this.historyOf(scene).edits(), ...edits]);
      await persistently(() => edited.ask("pick", onePixel));
      return edits;
    }));
    this.refresh();
    await adding.finally(() => this.refresh());
    this.changed(scene);
  }

  /** @param {"undo" | "redo"} way */
  step(way) {
    this.historyOf()[way]();
    this.changed(this.view.scene);
  }

  /** @param {KeyboardEvent} event */
  type(event) {
    if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
    if (isTyping() || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    find(event.shiftKey ? "redo" : "undo", HTMLButtonElement).click();
  }

  async download() {
    const {scene} = this.view;
    const strokes = await this.historyOf(scene).settled();
    const lines = strokes.flatMap(({edits}) => edits).map((edit) => `  ${JSON.stringify(edit)}`);
    download(new Blob([`[\n${lines.join(",\n")}\n]\n`], {type: "application/json"}), editsFileName(scene));
    this.historyOf(scene).downloaded = strokes;
  }

  /** @param {Event} event */
  async submit(event) {
    event.preventDefault();
    const button = find("save-confirm", HTMLButtonElement);
    button.disabled = true;
    try {
      await waitFor("Saving", this.saveUnlessCancelled(find("token", HTMLInputElement).value));
      dialog.close();
    } catch (error) {
      if (dialog.open && error instanceof Error) refusal.textContent = `Not saved. ${reasonOf(error)}`;
      else showFailure(error);
    }
    button.disabled = false;
  }

  /**
   * Closing the dialog cancels, as long as nothing has been sent.
   * @param {string} token
   */
  async saveUnlessCancelled(token) {
    const {scene} = this.view;
    /** @type {Promise<null>} */
    const closed = new Promise((resolve) => dialog.addEventListener("close", () => resolve(null), {once: true}));
    const strokes = await Promise.race([this.historyOf(scene).settled(), closed]);
    if (!strokes) return;
    const request = posting(strokes.flatMap(({edits}) => edits), signedWith(token));
    const {revision, edits} = await askJson(urlOf(scenePath(scene, "edits")), request);
    this.historyOf(scene).remove(strokes);
    this.view.learn({...scene, revision});
    this.changed(scene);
    announceRevision();
    confirm(`Saved ${edits.length} ${edits.length === 1 ? "edit" : "edits"}`);
  }
}
