// The API page: each operation of /openapi.json, with a form that builds its URL.
import {find, make} from "./dom.js";
import {askJson, urlOf} from "./server.js";

/** @typedef {{name: string, in: string, required?: boolean, description?: string, schema: any}} Parameter */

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
  const body = resolved(api, operation.requestBody?.content["application/json"].schema ?? {});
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
 * @param {Parameter} parameter
 * @param {Record<string, string> | null} examples Null for a table with no fields.
 */
function rowOf({name, in: place, required, description = "", schema}, examples) {
  const value = place === "path" ? examples?.[name] ?? schema.enum?.[0] ?? "0" : "";
  const field = make("input", {name, value, ariaLabel: name, placeholder: formOf(schema), className: place});
  return make("tr", {},
    make("th", {scope: "row"}, make("code", {}, name), make("small", {}, required ? `${place}, required` : place)),
    make("td", {}, description),
    make("td", {}, examples ? field : make("code", {}, formOf(schema))));
}

/**
 * A link that follows a form's fields.
 * @param {string} path
 * @param {HTMLFormElement} form
 */
function linkFor(path, form) {
  const link = make("a", {target: "_blank", className: "request"});
  const update = () => {
    const fields = [...form.querySelectorAll("input")];
    const inPath = (/** @type {string} */ name) => fields.find((field) => field.name === name)?.value ?? "";
    const query = fields.filter((field) => field.className === "query" && field.value);
    link.href = link.textContent = urlOf(
      path.slice(1).replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(inPath(name))),
      Object.fromEntries(query.map(({name, value}) => [name, value])));
  };
  form.addEventListener("input", update);
  update();
  return link;
}

/**
 * @param {any} api
 * @param {{path: string, method: string, operation: any}} entry
 * @param {Record<string, string>} examples
 */
function sectionOf(api, {path, method, operation}, examples) {
  const rows = parametersOf(api, operation).map((each) => rowOf(each, method === "get" ? examples : null));
  const form = make("form", {onsubmit: (event) => event.preventDefault()}, make("table", {}, ...rows));
  const types = Object.keys(Object.values(operation.responses)[0].content ?? {}).join(", ");
  const secrets = (operation.security ?? []).flatMap(Object.keys).join(" or the ");
  return make("details", {id: operation.operationId},
    make("summary", {},
      make("span", {className: `method ${method}`}, method),
      make("code", {}, path),
      make("span", {}, operation.summary)),
    make("p", {}, `Answers with ${types}.${secrets && ` Needs the ${secrets}.`}`),
    ...(method === "get" ? [linkFor(path, form)] : []),
    form);
}

async function start() {
  const [api, {scenes}] = await Promise.all(["openapi.json", "v1/scenes"].map((path) => askJson(urlOf(path))));
  const examples = {id: scenes[0]?.id ?? "", name: "oak", format: "png"};
  const entries = Object.entries(api.paths).flatMap(([path, item]) =>
    Object.entries(item).map(([method, operation]) => ({path, method, operation})));
  find("about", HTMLElement).textContent = `${api.info.description} Version ${api.info.version}.`;
  find("operations", HTMLElement).replaceChildren(...entries.map((entry) => sectionOf(api, entry, examples)));
}

for (const id of ["home-link", "viewer-link"]) find(id, HTMLAnchorElement).href = urlOf("");
find("document-link", HTMLAnchorElement).href = urlOf("openapi.json");
start().catch((error) => {
  find("about", HTMLElement).textContent = `The API's description did not load: ${error.message}`;
});
