// The HTTP API. URLs are relative to this file, so the viewer works under any prefix of a proxy.

/** @typedef {Record<string, string>} Query */
/** @typedef {{name: string, latin_name: string, kind: string, height_m: number}} Species */
/** @typedef {Record<string, string | number | number[]>} SavedView */
/**
 * @typedef {object} Scene
 * @property {string} id
 * @property {string} revision
 * @property {boolean} built_in
 * @property {string} [surface]
 * @property {number[]} bounds_lonlat
 * @property {number[]} elevation_range
 * @property {SavedView} defaults
 * @property {Record<string, SavedView>} views
 * @property {string | null} default_view
 * @property {Species[]} species
 * @property {string} attribution
 */

/** Opens a private server to reading. */
export const key = new URLSearchParams(location.search).get("key");

/** A request that failed, with the server's reason. */
export class Problem extends Error {
  /**
   * @param {string} title
   * @param {string} detail
   * @param {number} [retrySeconds] After which it may succeed.
   */
  constructor(title, detail, retrySeconds) {
    super(detail);
    this.title = title;
    this.retrySeconds = retrySeconds;
  }
}

/**
 * With its question mark, and the key. Commas and colons stay readable.
 * @param {Query} query
 */
export function queryText(query) {
  const text = String(new URLSearchParams(key ? {...query, key} : query));
  return text && `?${text.replace(/%2C|%3A/g, decodeURIComponent)}`;
}

/**
 * @param {string} path From the server's root, with no first slash.
 * @param {Query} query
 */
export function urlOf(path, query = {}) {
  return new URL(`../${path}`, import.meta.url).href + queryText(query);
}

/**
 * @param {Scene} scene
 * @param {string} route
 */
export function scenePath(scene, route) {
  return `v1/scenes/${encodeURIComponent(scene.id)}/${route}`;
}

/** @param {Response} response */
async function problemOf(response) {
  const isOurs = response.headers.get("Content-Type") === "application/problem+json";
  const {title, detail} = isOurs ?
    await response.json() :
    {title: response.statusText, detail: "A proxy between this page and the server refused the request."};
  const retrySeconds = Number(response.headers.get("Retry-After")) || undefined;
  return new Problem(`${response.status} ${title}`, detail, retrySeconds);
}

/**
 * @param {string} url
 * @param {RequestInit} options
 * @throws {Problem}
 */
export async function ask(url, options = {}) {
  const response = await fetch(url, options).catch((error) => {
    if (options.signal?.aborted) throw error;
    throw new Problem("No answer", "The server cannot be reached. Check that it is running.");
  });
  if (!response.ok) throw await problemOf(response);
  return response;
}

/**
 * @param {string} url
 * @param {RequestInit} options
 */
export async function askJson(url, options = {}) {
  return (await ask(url, options)).json();
}

/**
 * @param {unknown} body
 * @param {Record<string, string>} headers
 * @returns {RequestInit}
 */
export function posting(body, headers = {}) {
  const type = {"Content-Type": "application/json"};
  return {method: "POST", body: JSON.stringify(body), headers: {...type, ...headers}};
}
