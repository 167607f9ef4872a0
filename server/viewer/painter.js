// Keeps the picture up to date: drafts while the view changes, and a sharp one when it rests.
import {clamp} from "./globe.js";
import {displayable, formatOf} from "./layers.js";
import {Problem} from "./server.js";
import {outdate, show, sizeWithin} from "./stage.js";
import {clearPictureFailure, sayWhenIdle, showFailure, waitFor} from "./status.js";

const REST_MS = 250;
const DRAFT_MS = 300;
const DRAFT_PIXELS = {fewest: 60_000, most: 960_000};
const LOOP = {frames: "24", fps: "12"};

/**
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 */
function pause(milliseconds, signal) {
  return new Promise((resolve, reject) => {
    setTimeout(resolve, milliseconds);
    signal.onabort = () => reject(signal.reason);
    signal.throwIfAborted();
  });
}

export class Painter {
  /**
   * @param {import("./view.js").View} view
   * @param {import("./rig.js").Rig} rig
   * @param {boolean} onGpu
   */
  constructor(view, rig, onGpu) {
    this.view = view;
    this.rig = rig;
    this.onGpu = onGpu;
    this.draftPixels = 2 * DRAFT_PIXELS.fewest;
    this.held = false; // By a pointer, which will move again.
    this.stale = false;
    this.running = false;
    // A draft outlives a change, or a steady drag would never see one.
    this.untilOpen = new AbortController();
    this.untilChange = new AbortController();
    view.on("open", () => {
      this.untilOpen.abort();
      outdate();
    });
    view.on("change", () => this.repaint());
  }

  /** The route and the parameters of the picture at rest. */
  finished() {
    if (this.view.playing) {
      const size = sizeWithin(this.onGpu ? 700_000 : 150_000);
      return {route: "render.apng", overrides: {...size, ...LOOP, ...(!this.onGpu && {quality: "draft"})}};
    }
    const format = formatOf(this.view.inForce().layer, "png");
    return {route: `render.${format}`, overrides: sizeWithin(this.onGpu ? 3_700_000 : 1_000_000)};
  }

  async repaint() {
    this.stale = true;
    this.untilChange.abort();
    if (this.running) return;
    this.running = true;
    while (this.stale) await this.paint().catch((error) => this.recover(error));
    this.running = false;
  }

  async paint() {
    this.stale = false;
    this.untilOpen = new AbortController();
    await waitFor("Drawing a draft", this.paintDraft(this.untilOpen.signal)).catch((error) => this.queue(error));
    if (this.stale) return;
    this.untilChange = new AbortController();
    const text = this.view.playing ? `Drawing ${LOOP.frames} frames of wind` : "Sharpening";
    await waitFor(text, this.paintFinished(this.untilChange.signal));
  }

  /** @param {AbortSignal} signal */
  async paintDraft(signal) {
    const camera = await this.rig.clearGround(signal);
    const {layer} = this.view.inForce();
    const started = performance.now();
    const overrides = {...camera, ...sizeWithin(this.draftPixels), quality: "draft"};
    const answer = await this.view.ask(`render.${formatOf(layer, "jpg")}`, overrides, signal);
    await show(await displayable(await answer.blob(), layer), "draft");
    this.fitDraftsTo(performance.now() - started);
    clearPictureFailure();
    if (!this.rig.orbit) await this.rig.anchor(signal);
  }

  /** @param {number} milliseconds What the last one took. */
  fitDraftsTo(milliseconds) {
    const factor = milliseconds > DRAFT_MS ? 0.5 : milliseconds < DRAFT_MS / 3 ? 2 : 1;
    this.draftPixels = clamp(this.draftPixels * factor, DRAFT_PIXELS.fewest, DRAFT_PIXELS.most);
  }

  /** @param {AbortSignal} signal */
  async paintFinished(signal) {
    do await pause(REST_MS, signal); while (this.held);
    await this.rig.anchor(signal);
    const [{route, overrides}, {layer}, {playing}] = [this.finished(), this.view.inForce(), this.view];
    const started = performance.now();
    const blob = await (await this.view.ask(route, overrides, signal)).blob();
    const seconds = ((performance.now() - started) / 1000).toFixed(1);
    await show(await displayable(blob, layer), playing ? "loop" : "sharp");
    sayWhenIdle(`${overrides.width} × ${overrides.height} in ${seconds} s on the ${this.onGpu ? "GPU" : "CPU"}`);
  }

  /**
   * A draft that a busy server turned away is asked for again. A slow picture might never get through.
   * @param {Error} error
   */
  async queue(error) {
    if (!(error instanceof Problem && error.retrySeconds)) throw error;
    this.stale = true;
    await waitFor("The server is busy; waiting to ask again", pause(1000 * error.retrySeconds, this.untilOpen.signal));
  }

  /** @param {Error} error */
  recover(error) {
    if (error.name === "AbortError" || this.stale) return;
    sayWhenIdle("No picture");
    showFailure(error, () => this.repaint());
  }
}
