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
let failureCount = 0;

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
 * Returns what hides the message again, unless another has replaced it by then.
 * @param {unknown} error
 * @param {{retry?: () => unknown, canReset?: boolean, note?: string}} offers
 */
export function showFailure(error, {retry, canReset = false, note = ""} = {}) {
  const [detail, text] = [find("failure-detail", HTMLElement), error instanceof Error ? error.message : String(error)];
  // The same failure of another request must not take away the buttons that mend it.
  if (!failure.hidden && !retry && retryButton.onclick && detail.textContent === text) return () => {};
  const number = ++failureCount;
  find("failure-title", HTMLElement).textContent = error instanceof Problem ? error.title : "The page failed";
  detail.textContent = text;
  find("failure-note", HTMLElement).textContent = note;
  find("failure-actions", HTMLElement).hidden = !retry;
  find("reset", HTMLElement).hidden = !canReset;
  retryButton.onclick = retry ?? null;
  failure.hidden = false;
  return () => {
    if (number === failureCount) failure.hidden = true;
  };
}

/** Hides a failure that nothing will try again, since the user has gone on to something else. */
export function hidePastFailure() {
  if (!retryButton.onclick) failure.hidden = true;
}

onClick("dismiss", () => { failure.hidden = true; });
