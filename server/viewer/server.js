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
 * @property {number} year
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
   * @param {{status?: number, retrySeconds?: number}} answer The status is 0 if no answer came.
   */
  constructor(title, detail, {status = 400, retrySeconds = 0} = {}) {
    super(detail);
    this.title = title;
    this.status = status;
    this.retrySeconds = retrySeconds;
  }

  /** Whether the same request may succeed later. */
  mayPass() {
    return [0, 408, 429].includes(this.status) || this.status >= 500;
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
 * @param {{id: string}} scene
 * @param {string[]} route None for the scene's description.
 */
export function scenePath({id}, ...route) {
  return ["v1/scenes", encodeURIComponent(id), ...route].join("/");
}

/**
 * The server tells a program which header to send. A person needs to hear something else.
 * @param {boolean} sentToken
 */
function unauthorised(sentToken) {
  const [title, detail] = sentToken ?
    ["Wrong token", "That is not this server's token. Whoever runs the server can tell you the right one."] :
    ["This server is private", key ? "The key in this link is not the right one." : "You need its key to see it."];
  return new Problem(title, detail, {status: 401});
}

/** @param {Response} response */
async function problemOf(response) {
  const isOurs = response.headers.get("Content-Type") === "application/problem+json";
  const {title, detail} = isOurs ?
    await response.json() :
    {title: response.statusText, detail: "A proxy between this page and the server refused the request."};
  const retrySeconds = Number(response.headers.get("Retry-After")) || 0;
  return new Problem(`${response.status} ${title}`, detail, {status: response.status, retrySeconds});
}

/**
 * A connection can break in the middle of an answer too, so this waits for all of it.
 * @param {string} url
 * @param {RequestInit} options
 */
async function fetchWhole(url, options) {
  try {
    const response = await fetch(url, options);
    const body = await response.blob();
    return new Response(body.size ? body : null, response);
  } catch (error) {
    if (options.signal?.aborted) throw error;
    throw new Problem("No answer", "The server cannot be reached.", {status: 0});
  }
}

/**
 * @param {string} url
 * @param {RequestInit} options
 * @throws {Problem}
 */
export async function ask(url, options = {}) {
  const response = await fetchWhole(url, options);
  if (response.status === 401) throw unauthorised(new Headers(options.headers).has("Authorization"));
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

/** @param {string} token */
export const signedWith = (token) => ({Authorization: `Bearer ${token}`});
