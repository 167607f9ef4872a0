// Makes a scene, or one picture, of the files that the user drops on the page.
import {find, make, onClick} from "../dom.js";
import {Problem, ask, askJson, scenePath, signedWith, urlOf} from "../server.js";
import {showFailure, waitFor} from "../status.js";
import {partsOfFlags} from "./flags.js";
import {showReport} from "./report.js";
import {ROLES, faultOf, roleOf} from "./roles.js";

/** @typedef {{render: boolean, store: boolean, max_bytes: number}} Offer What the server does with files. */

const dialog = find("upload-dialog", HTMLDialogElement);
const chooser = find("file-chooser", HTMLInputElement);
const hints = find("upload-hints", HTMLDetailsElement);
const nameField = find("upload-name", HTMLInputElement);
const sendButton = find("upload-confirm", HTMLButtonElement);
const refusal = find("upload-refusal", HTMLElement);

const PICTURE_SIZE = {width: "960", height: "720"};

/** @param {DragEvent} event */
const carriesFiles = (event) => event.dataTransfer?.types.includes("Files") ?? false;

/**
 * @param {File} file
 * @param {string[]} taken
 */
function idFor(file, taken) {
  const stem = file.name.replace(/\.[^.]*$/, "").replace(/[^\w-]+/g, "-").replace(/^[-_]+|-+$/g, "") || "scene";
  let id = stem;
  for (let count = 2; taken.includes(id); ++count) id = `${stem}-${count}`;
  return id;
}

/** @param {Error} error */
function reasonOf(error) {
  const isTaken = error instanceof Problem && [409, 412].includes(error.status);
  return isTaken ? "The server already has a scene of that name. Choose another." : error.message;
}

export class Uploads {
  /**
   * @param {import("../view.js").View} view
   * @param {Offer} offer
   */
  constructor(view, offer) {
    this.view = view;
    this.offer = offer;
    /** @type {{file: File, role: string}[]} */
    this.parts = [];
    this.sending = new AbortController();
    find("open-files", HTMLElement).hidden = !offer.render;
    onClick("open-files", () => chooser.click());
    chooser.addEventListener("change", () => {
      this.take([...chooser.files ?? []]);
      chooser.value = ""; // Or choosing the same file again would be no change.
    });
    addEventListener("dragover", (event) => carriesFiles(event) && event.preventDefault());
    addEventListener("drop", (event) => {
      if (!carriesFiles(event)) return;
      event.preventDefault(); // Or the browser would leave the page to show the file.
      this.take([...event.dataTransfer?.files ?? []]);
    });
    dialog.addEventListener("submit", () => this.submit());
    dialog.addEventListener("close", () => this.sending.abort());
  }

  /**
   * Files that are dropped on the open dialog join the others.
   * @param {File[]} files
   */
  take(files) {
    if (!this.offer.render) {
      showFailure(new Problem("This server takes no files", "Whoever runs it can allow that by giving it a token."));
    } else if (files.length) {
      if (!dialog.open) {
        this.parts = [];
        for (const field of hints.querySelectorAll("input")) field.value = "";
        nameField.value = idFor(files[0], this.view.scenes.map(({id}) => id));
        dialog.showModal();
      }
      this.parts.push(...files.map((file) => ({file, role: roleOf(file.name)})));
      find("upload-files", HTMLElement).replaceChildren(...this.parts.map((part) => this.rowOf(part)));
      this.refresh();
    }
  }

  /** @param {{file: File, role: string}} part */
  rowOf(part) {
    const options = Object.entries({...ROLES, "": "Leave it out"}).map(([value, name]) =>
      make("option", {value, selected: value === part.role}, name));
    const list = make("select", {}, ...options);
    list.addEventListener("change", () => {
      part.role = list.value;
      this.refresh();
    });
    return make("label", {}, make("span", {}, part.file.name), list);
  }

  chosen() {
    return this.parts.filter(({role}) => role);
  }

  isPortrait() {
    return this.chosen().some(({role}) => role === "model");
  }

  makesScene() {
    return this.offer.store && !this.isPortrait();
  }

  refresh() {
    nameField.disabled = !this.makesScene();
    find("upload-name-row", HTMLElement).hidden = !this.makesScene();
    hints.hidden = this.isPortrait();
    sendButton.textContent = this.makesScene() ? "Make the scene" : "Draw it";
    refusal.textContent = faultOf(this.chosen(), this.offer.max_bytes);
    sendButton.disabled = refusal.textContent !== "" || !this.chosen().length;
  }

  body() {
    const body = new FormData();
    for (const {file, role} of this.chosen()) body.append(role, file);
    if (this.isPortrait()) return body;
    const typed = (/** @type {string} */ name) => find(`upload-${name}`, HTMLInputElement).value.trim();
    for (const name of ["crs", "species"].filter(typed)) body.append(name, typed(name));
    for (const [name, value] of partsOfFlags(typed("flags"))) body.append(name, value);
    return body;
  }

  async submit() {
    const {signal} = this.sending = new AbortController();
    Object.assign(sendButton, {disabled: true, textContent: "Working…"});
    refusal.replaceChildren();
    try {
      const request = {body: this.body(), signal, headers: signedWith(find("upload-token", HTMLInputElement).value)};
      await waitFor("Sending the files", this.makesScene() ? this.store(request) : this.draw(request));
    } catch (error) {
      this.refresh();
      if (error instanceof Error && !signal.aborted) refusal.textContent = reasonOf(error);
      if (refusal.textContent?.includes("--")) hints.open = true;
    }
  }

  /** @param {RequestInit} request */
  async store(request) {
    const headers = {...request.headers, "If-None-Match": "*"};
    const url = urlOf(scenePath({id: nameField.value}));
    const {scene, ...report} = await askJson(url, {...request, method: "PUT", headers});
    dialog.close();
    this.view.visit(this.view.learn(scene), null);
    showReport(`The scene ${scene.id} is ready`, report);
  }

  /** @param {RequestInit} request */
  async draw(request) {
    const answer = await ask(urlOf("v1/render.png", PICTURE_SIZE), {...request, method: "POST"});
    const report = {found: [], assumed: [], warnings: [], ...JSON.parse(answer.headers.get("Verdure-Report") ?? "{}")};
    const picture = await answer.blob();
    dialog.close();
    showReport(this.chosen()[0].file.name, report, picture);
  }
}
