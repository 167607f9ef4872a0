// The API page: each operation of /openapi.json, with a form that builds its URL and runs it.
import {find, make} from "./dom.js";
import {askJson, urlOf} from "./server.js";

/** @typedef {{name: string, in: string, required?: boolean, description?: string, schema: any}} Parameter */

const MOST_SHOWN_CHARACTERS = 20_000;

/** The query of the viewer's URL, when the user came from there. */
const viewerQuery = new URLSearchParams(new URLSearchParams(location.search).get("back") ?? "");

/**
 * @param {any} api
 * @param {any} schema
 * @returns {any} What it refers to; of several choices, the first.
 */
function resolved(api, schema) {
  if (schema.$ref) return resolved(api, api.components.schemas[schema.$ref.split("/").pop()]);
  return schema.oneOf ? resolved(api, schema.oneOf[0]) : schema;
}

/**
 * @param {any} api
 * @param {any} operation
 * @returns {Parameter[]}
 */
function parametersOf(api, operation) {
  const [content] = Object.values(operation.requestBody?.content ?? {});
  const body = resolved(api, content?.schema ?? {});
  const members = Object.entries(body.properties ?? {}).map(([name, schema]) =>
    ({name, in: "body", required: body.required?.includes(name), description: schema.description, schema}));
  return [...operation.parameters ?? [], ...members];
}

/**
 * @param {any} schema
 * @returns {string}
 */
function formOf(schema) {
  const choices = schema.enum ?? schema.oneOf?.map(formOf);
  return choices?.join(" | ") ?? schema["x-form"] ?? schema.type ?? schema.$ref.split("/").pop();
}

/**
 * A list where the values are few, and else a line of text.
 * @param {Parameter} parameter
 * @param {Record<string, string[]>} named The values of the paths' holes that only the server knows.
 */
function fieldOf({name, in: place, required, schema}, named) {
  const properties = {name, ariaLabel: name, className: place};
  /** @type {string[] | undefined} */
  const choices = schema.enum ?? (place === "path" ? named[name] : undefined);
  if (!choices) {
    return make("input", {...properties, required, value: place === "path" ? "0" : "", placeholder: formOf(schema)});
  }
  const options = [...(required ? [] : [""]), ...choices].map((value) => make("option", {value}, value));
  return make("select", properties, ...options);
}

/**
 * @param {Parameter} parameter
 * @param {Record<string, string[]> | null} named Null for a table with no fields.
 */
function rowOf(parameter, named) {
  const {name, in: place, required, description = "", schema} = parameter;
  return make("tr", {},
    make("th", {scope: "row"}, make("code", {}, name), make("small", {}, required ? `${place}, required` : place)),
    make("td", {}, description),
    make("td", {}, named ? fieldOf(parameter, named) : make("code", {}, formOf(schema))));
}

/**
 * @param {string} path
 * @param {HTMLFormElement} form
 */
function urlFrom(path, form) {
  const fields = [.../** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("input, select"))];
  const inPath = (/** @type {string} */ name) => fields.find((field) => field.name === name)?.value ?? "";
  const query = fields.filter((field) => field.className === "query" && field.value);
  return urlOf(
    path.slice(1).replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(inPath(name))),
    Object.fromEntries(query.map(({name, value}) => [name, value])));
}

/**
 * The status and the body of an answer, be it a success or not.
 * @param {Response} response
 */
async function nodesOf(response) {
  const body = await response.blob();
  const status = make("p", {className: response.ok ? "" : "refusal"},
    `${response.status} ${response.statusText} · ${body.type} · ${body.size.toLocaleString("en")} bytes`);
  if (/^image\/(a?png|jpeg|webp)/.test(body.type)) {
    const picture = make("img", {src: URL.createObjectURL(body), alt: "The answer"});
    picture.addEventListener("load", () => URL.revokeObjectURL(picture.src));
    return [status, picture];
  }
  if (!/^text|json|xml/.test(body.type)) return [status, make("p", {}, "Follow the link to download it.")];
  const text = await body.slice(0, MOST_SHOWN_CHARACTERS).text();
  return [status, make("pre", {tabIndex: 0}, body.size > MOST_SHOWN_CHARACTERS ? `${text}…` : text)];
}

/**
 * A link that follows a form's fields, a button that runs it, and the answer.
 * @param {string} path
 * @param {HTMLFormElement} form
 */
function addTrial(path, form) {
  const link = make("a", {target: "_blank", className: "request"});
  const answer = make("output", {className: "answer"});
  const update = () => { link.href = link.textContent = urlFrom(path, form); };
  let running = new AbortController();
  form.prepend(make("div", {className: "trial"}, link, make("button", {className: "primary"}, "Run")), answer);
  for (const event of ["input", "change"]) form.addEventListener(event, update);
  form.addEventListener("keydown", ({key, target}) =>
    key === "Enter" && target instanceof HTMLSelectElement && form.requestSubmit());
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    running.abort();
    const {signal} = running = new AbortController();
    answer.replaceChildren(make("p", {}, "Waiting for the server…"));
    const nodes = await fetch(link.href, {signal}).then(nodesOf).catch(() =>
      [make("p", {className: "refusal"}, "The server cannot be reached.")]);
    if (signal.aborted) return;
    answer.replaceChildren(...nodes);
    link.scrollIntoView();
  });
  update();
}

/**
 * @param {any} api
 * @param {{path: string, method: string, operation: any}} entry
 * @param {Record<string, string[]>} named
 */
function sectionOf(api, {path, method, operation}, named) {
  const rows = parametersOf(api, operation).map((each) => rowOf(each, method === "get" ? named : null));
  const form = make("form", {}, make("table", {}, ...rows));
  if (method === "get") addTrial(path, form);
  const types = Object.keys(Object.values(operation.responses)[0].content ?? {}).join(", ") || "no body";
  const secrets = (operation.security ?? []).flatMap(Object.keys).join(" or the ");
  return make("details", {id: operation.operationId},
    make("summary", {},
      make("span", {className: `method ${method}`}, method),
      make("code", {}, path),
      make("span", {}, operation.summary)),
    make("p", {}, `Answers with ${types}.${secrets && ` Needs the ${secrets}.`}`),
    form);
}

async function start() {
  const [api, {scenes}, {species}] =
    await Promise.all(["openapi.json", "v1/scenes", "v1/species"].map((path) => askJson(urlOf(path))));
  const ids = [...viewerQuery.getAll("scene"), ...scenes.map((/** @type {{id: string}} */ {id}) => id)];
  const named = {id: [...new Set(ids)], name: species.map((/** @type {{name: string}} */ {name}) => name)};
  const entries = Object.entries(api.paths).flatMap(([path, item]) =>
    Object.entries(item).map(([method, operation]) => ({path, method, operation})));
  find("about", HTMLElement).textContent = `${api.info.description} Version ${api.info.version}.`;
  find("operations", HTMLElement).replaceChildren(...entries.map((entry) => sectionOf(api, entry, named)));
}

for (const id of ["home-link", "viewer-link"]) {
  find(id, HTMLAnchorElement).href = urlOf("", Object.fromEntries(viewerQuery));
}
find("document-link", HTMLAnchorElement).href = urlOf("openapi.json");
start().catch((error) => {
  find("about", HTMLElement).textContent = `The API's description did not load: ${error.message}`;
});
