// One scene's unsaved strokes, with undo and redo. The tab's storage keeps them through a reload.

/** @typedef {import("../shot.js").Edit} Edit */
/**
 * One step of undo. It takes its place as soon as it is drawn, while the server is still finding the ground.
 * @typedef {object} Stroke
 * @property {Edit[]} edits Empty until then.
 * @property {Promise<unknown>} [ready] Settles once it has its edits, or has failed.
 */

export class StrokeHistory {
  /** @param {import("../server.js").Scene} scene */
  constructor(scene) {
    this.key = `edits ${location.pathname} ${scene.id}`;
    /** @type {Edit[][]} */
    const stored = JSON.parse(sessionStorage.getItem(this.key) ?? "[]");
    /** @type {Stroke[]} */
    this.done = stored.map((edits) => ({edits}));
    /** @type {Stroke[]} */
    this.undone = [];
    /** @type {Stroke[]} */
    this.downloaded = [];
  }

  edits() {
    return this.done.flatMap(({edits}) => edits);
  }

  /** Whether closing the tab would lose a stroke. */
  isAtRisk() {
    return this.done.some((stroke) => !this.downloaded.includes(stroke));
  }

  /**
   * If the work fails, it is as though the stroke had never been made.
   * @param {Promise<Edit[]>} work
   */
  async add(work) {
    /** @type {Stroke} */
    const stroke = {edits: []};
    const undoneBefore = this.undone.splice(0);
    this.done.push(stroke);
    const filled = work.then((edits) => { stroke.edits = edits; });
    stroke.ready = filled.catch(() => {
      if (this.done[this.done.length - 1] === stroke && !this.undone.length) this.undone = undoneBefore;
      this.remove([stroke]);
    });
    await stroke.ready;
    await filled;
  }

  /** @param {Stroke[]} strokes */
  remove(strokes) {
    this.done = this.done.filter((stroke) => !strokes.includes(stroke));
    this.undone = this.undone.filter((stroke) => !strokes.includes(stroke));
  }

  undo() {
    this.undone.push(...this.done.splice(-1));
  }

  redo() {
    this.done.push(...this.undone.splice(-1));
  }

  /** The strokes that stand now, once the ground under each is known. */
  async settled() {
    const strokes = [...this.done];
    await Promise.all(strokes.map(({ready}) => ready));
    return strokes.filter((stroke) => this.done.includes(stroke));
  }

  store() {
    const strokes = this.done.map(({edits}) => edits).filter((edits) => edits.length);
    sessionStorage.setItem(this.key, JSON.stringify(strokes));
  }
}
