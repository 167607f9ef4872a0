// Says what the page waits for, what it has done, and why something failed.
import {find, onClick} from "./dom.js";
import {Problem} from "./server.js";

const status = find("status", HTMLElement);
const label = find("status-label", HTMLElement);
const clock = find("status-clock", HTMLElement);
const failure = find("failure", HTMLElement);
const retryButton = find("retry", HTMLButtonElement);
const toast = find("toast", HTMLElement);

/** @type {{text: string, since: number}[]} */
let waits = [];
let idleText = "";
let toastTimer = 0;

function refresh() {
  const latest = waits[waits.length - 1];
  const seconds = latest ? Math.floor((performance.now() - latest.since) / 1000) : 0;
  const text = latest?.text ?? idleText;
  status.dataset.busy = String(waits.length > 0);
  if (label.textContent !== text) label.textContent = text; // A screen reader speaks each assignment.
  clock.textContent = seconds ? `${seconds} s` : "";
}

/**
 * @template T
 * @param {string} text
 * @param {Promise<T>} work
 */
export async function waitFor(text, work) {
  const wait = {text, since: performance.now()};
  const ticker = setInterval(refresh, 500);
  waits.push(wait);
  refresh();
  try {
    return await work;
  } finally {
    clearInterval(ticker);
    waits = waits.filter((each) => each !== wait);
    setTimeout(refresh); // Another wait may follow at once.
  }
}

/** @param {string} text For when nothing is awaited. */
export function sayWhenIdle(text) {
  idleText = text;
  refresh();
}

/** @param {string} text */
export function confirm(text) {
  toast.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toast.replaceChildren(), 4000);
}

/**
 * @param {unknown} error
 * @param {() => unknown} [retry] With it, the message also goes when a picture arrives.
 */
export function showFailure(error, retry) {
  find("failure-title", HTMLElement).textContent = error instanceof Problem ? error.title : "The page failed";
  find("failure-detail", HTMLElement).textContent = error instanceof Error ? error.message : String(error);
  find("failure-actions", HTMLElement).hidden = !retry;
  retryButton.onclick = retry ?? null;
  failure.hidden = false;
}

export function clearPictureFailure() {
  if (retryButton.onclick) failure.hidden = true;
}

export function clearOtherFailure() {
  if (!retryButton.onclick) failure.hidden = true;
}

/**
 * Shows the wait, and the failure if there is one.
 * @param {string} text
 * @param {() => Promise<unknown>} work
 */
export function attempt(text, work) {
  return waitFor(text, work()).catch((error) => {
    if (error.name !== "AbortError") showFailure(error);
  });
}

onClick("dismiss", () => { failure.hidden = true; });
