// Repeats a request while the server is down or busy, so that the page comes back by itself.
import {Problem} from "./server.js";
import {showFailure, waitFor} from "./status.js";

const PAUSE_MS = {first: 500, longest: 4000};

/** @type {Set<() => void>} Each ends one pause between tries. */
const pauses = new Set();

function retryNow() {
  for (const end of pauses) end();
}

/**
 * @param {number} milliseconds
 * @param {AbortSignal} [signal]
 * @returns {Promise<void>}
 */
export function pause(milliseconds, signal) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = () => reject(signal?.reason);
    const end = () => {
      pauses.delete(end);
      signal?.removeEventListener("abort", abort);
      resolve();
    };
    pauses.add(end);
    signal?.addEventListener("abort", abort);
    setTimeout(end, milliseconds);
  });
}

/**
 * Says nothing of a single failure. From the second it shows why, until the work succeeds or is no longer wanted.
 * @template T
 * @param {() => Promise<T>} work
 * @param {AbortSignal} [signal]
 */
export async function persistently(work, signal) {
  let hideFailure = () => {};
  try {
    for (let tries = 0; ; ++tries) {
      const started = performance.now();
      try {
        return await work();
      } catch (error) {
        if (!(error instanceof Problem && error.mayPass())) throw error;
        if (tries === 1) hideFailure = showFailure(error, {retry: retryNow, note: "This page keeps trying."});
        // A picture that ran out of time may do so again, and must not keep the server busy all the while.
        const asked = error.retrySeconds && Math.max(1000 * error.retrySeconds, performance.now() - started);
        const usual = Math.min(PAUSE_MS.first * 2 ** tries, PAUSE_MS.longest);
        await waitFor("Waiting for the server", pause(Math.max(asked, usual), signal));
      }
    }
  } finally {
    hideFailure();
  }
}

/** @type {Map<string, () => void>} For each kind of attempt, what hides its last failure. */
const failures = new Map();

/**
 * Does something that the user asked for. It shows the wait, and the failure if there is one.
 * @param {string} text
 * @param {() => Promise<unknown>} work
 * @param {AbortSignal} [signal]
 */
export function attempt(text, work, signal) {
  failures.get(text)?.();
  return waitFor(text, persistently(work, signal)).catch((error) => {
    if (error.name !== "AbortError") failures.set(text, showFailure(error));
  });
}

addEventListener("online", retryNow);
