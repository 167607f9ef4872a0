// Text reaches the page only as text nodes, so no name in a scene file can become markup.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function find(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`The page has no ${type.name} #${id}`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * @param {string} id Of a button.
 * @param {() => unknown} action
 */
export function onClick(id, action) {
  find(id, HTMLButtonElement).addEventListener("click", () => action());
}

/**
 * Calls back for each step of a slider or a typed date, and once for each other choice.
 * @param {HTMLFormElement} form
 * @param {(field: HTMLInputElement | HTMLSelectElement) => void} action
 */
export function onField(form, action) {
  form.addEventListener("input", ({target}) => target instanceof HTMLInputElement && action(target));
  form.addEventListener("change", ({target}) => target instanceof HTMLSelectElement && action(target));
}

/** Whether the focus is in a field that has its own use for keys such as Ctrl+Z. */
export function isTyping() {
  return document.activeElement?.matches("textarea, input:not([type=range], [type=radio], [type=file])") ?? false;
}

/**
 * One that no browser would change and no command would take for a flag.
 * @param {string} text
 */
export const fileName = (text) => text.replace(/^[.-]|[^\p{L}\p{N}.-]+/gu, "_");

/**
 * @param {Blob} blob
 * @param {string} name
 */
export function download(blob, name) {
  const link = make("a", {href: URL.createObjectURL(blob), download: name});
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
