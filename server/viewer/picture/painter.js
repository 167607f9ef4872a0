// Keeps the picture up to date: drafts while the view changes, and a sharp one when it rests.
import {clamp} from "../camera/globe.js";
import {pause, persistently} from "../retries.js";
import {onResize, sizeWithin} from "../stage.js";
import {sayWhenIdle, showFailure, waitFor} from "../status.js";
import {displayable, formatOf} from "./layers.js";
import {Screen} from "./screen.js";

/** @typedef {import("../server.js").Query} Query */

const REST_MS = 250;
const DRAFT_MS = 300;
const DRAFT_PIXELS = {fewest: 60_000, most: 960_000};
const LOOP = {frames: "24", fps: "12"};
/** How long a draft may take before it is asked for again: if a newer one is waiting, and if none is. */
const PATIENCE_MS = {overtaken: 3000, alone: 20_000};

export class Painter {
  /**
   * @param {import("../camera/rig.js").Rig} rig
   * @param {import("./comparison.js").Comparison} comparison
   * @param {boolean} onGpu
   */
  constructor(rig, comparison, onGpu) {
    this.view = rig.view;
    this.rig = rig;
    this.comparison = comparison;
    this.screen = new Screen(rig);
    this.onGpu = onGpu;
    this.draftPixels = 2 * DRAFT_PIXELS.fewest;
    this.lastDraftMs = 0;
    this.held = false; // By a pointer, which will move again.
    this.stale = false;
    this.running = false;
    this.hideFailure = () => {};
    // A draft outlives a change, or a steady drag would never see one.
    this.untilOpen = new AbortController();
    this.untilChange = new AbortController();
    this.view.on("open", () => this.untilOpen.abort());
    this.view.on("change", () => this.repaint());
    onResize(() => this.repaint());
  }

  /**
   * The route and the parameters of the picture at rest.
   * @returns {{route: string, overrides: Query}}
   */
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
    await null; // One action may change several things, and needs only one picture.
    while (this.stale) await this.paint().catch((error) => this.fail(error));
    this.running = false;
  }

  async paint() {
    this.untilOpen = new AbortController();
    const untilOpen = this.untilOpen.signal;
    const camera = await waitFor("Drawing a draft", persistently(() => this.draftInTime(untilOpen), untilOpen));
    this.hideFailure();
    if (this.stale) return;
    this.untilChange = new AbortController();
    const {signal} = this.untilChange;
    const text = this.view.playing ? `Drawing ${LOOP.frames} frames of wind` : "Sharpening";
    await waitFor(text, persistently(() => this.paintFinished(camera, signal), signal));
  }

  /**
   * Gives up on a draft that hangs, and asks for the latest. Each try may take twice as long as the one before.
   * @param {AbortSignal} untilOpen
   */
  async draftInTime(untilOpen) {
    for (let factor = 1; ; factor *= 2) {
      const [limit, started] = [new AbortController(), performance.now()];
      untilOpen.onabort = () => limit.abort();
      const watch = setInterval(() => {
        const patience = Math.max(PATIENCE_MS[this.stale ? "overtaken" : "alone"], 3 * this.lastDraftMs);
        if (performance.now() - started > factor * patience) limit.abort();
      }, 250);
      try {
        untilOpen.throwIfAborted();
        return await this.paintDraft(limit.signal);
      } catch (error) {
        if (untilOpen.aborted || !limit.signal.aborted) throw error;
      } finally {
        clearInterval(watch);
      }
    }
  }

  /** @param {AbortSignal} signal */
  async paintDraft(signal) {
    this.stale = false;
    const camera = await this.rig.settle(signal);
    const started = performance.now();
    const route = `render.${formatOf(this.view.inForce().layer, "jpg")}`;
    const blobs = await this.draw(route, {...sizeWithin(this.draftPixels), quality: "draft"}, signal);
    await this.screen.show(blobs, {kind: "draft", camera}, signal);
    this.fitDraftsTo(performance.now() - started);
    return camera;
  }

  /** @param {number} milliseconds What the last one took. */
  fitDraftsTo(milliseconds) {
    const factor = milliseconds > DRAFT_MS ? 0.5 : milliseconds < DRAFT_MS / 3 ? 2 : 1;
    this.draftPixels = clamp(this.draftPixels * factor, DRAFT_PIXELS.fewest, DRAFT_PIXELS.most);
    this.lastDraftMs = Math.min(milliseconds, PATIENCE_MS.overtaken);
  }

  /**
   * @param {import("../camera/camera.js").Camera} camera
   * @param {AbortSignal} signal
   */
  async paintFinished(camera, signal) {
    do await pause(REST_MS, signal); while (this.held);
    const [{route, overrides}, started] = [this.finished(), performance.now()];
    const blobs = await this.draw(route, overrides, signal);
    const seconds = ((performance.now() - started) / 1000).toFixed(1);
    await this.screen.show(blobs, {kind: this.view.playing ? "loop" : "sharp", camera}, signal);
    sayWhenIdle(`${overrides.width} × ${overrides.height} in ${seconds} s on the ${this.onGpu ? "GPU" : "CPU"}`);
    await this.comparison.measure(signal);
  }

  /**
   * The view's picture, and that of the view that it is compared with.
   * @param {string} route
   * @param {Query} overrides
   * @param {AbortSignal} signal
   */
  draw(route, overrides, signal) {
    const query = {...overrides, ...(this.view.showsEdge && {data_edge: "line"})};
    return Promise.all(this.comparison.shots().map(async (shot) =>
      displayable(await (await shot.ask(route, query, signal)).blob(), shot.inForce().layer)));
  }

  /** @param {Error} error */
  fail(error) {
    if (error.name === "AbortError" || this.stale) return;
    sayWhenIdle("No picture");
    this.hideFailure = showFailure(error, {retry: () => this.repaint(), canReset: true});
  }
}
