// Notices when someone else changes the scene, so that the picture and the map do not stay old.
import {Problem, askJson, scenePath, urlOf} from "./server.js";

const POLL_MS = 5000;

/** The other tabs of this browser need not wait for their next turn to ask. */
const tabs = new BroadcastChannel("verdure revisions");

export function announceRevision() {
  tabs.postMessage(null);
}

/** @param {import("./view.js").View} view */
async function check(view) {
  const {scene} = view;
  const {revision} = scene;
  const limit = new AbortController();
  setTimeout(() => limit.abort(), POLL_MS);
  try {
    const described = await askJson(urlOf(scenePath(scene)), {signal: limit.signal});
    // This tab may have saved while the answer was on its way.
    if (scene.revision === revision && described.revision !== revision) view.learn(described);
  } catch (error) {
    // Nobody waits for this answer, and the next turn asks again.
    if (!(error instanceof Problem || limit.signal.aborted)) throw error;
  }
}

/** @param {import("./view.js").View} view */
export function followRevisions(view) {
  const checkIfSeen = () => document.hidden || check(view);
  setInterval(checkIfSeen, POLL_MS);
  document.addEventListener("visibilitychange", checkIfSeen);
  tabs.addEventListener("message", () => check(view));
}
