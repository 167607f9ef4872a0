// Shows what the server found in the user's files, and what it assumed.
import {find, make} from "../dom.js";

/** @typedef {{found: string[], assumed: string[], warnings: string[]}} Report */

const dialog = find("report-dialog", HTMLDialogElement);
const picture = find("report-picture", HTMLImageElement);
const link = find("report-download", HTMLAnchorElement);

/**
 * @param {string} title
 * @param {Report} report
 * @param {Blob} [drawn] A picture that the server did not keep.
 */
export function showReport(title, {found, assumed, warnings}, drawn) {
  URL.revokeObjectURL(picture.src);
  if (drawn) picture.src = link.href = URL.createObjectURL(drawn);
  picture.hidden = link.hidden = !drawn;
  find("report-title", HTMLElement).textContent = title;
  const sections = Object.entries({Warnings: warnings, Assumed: assumed, Found: found});
  find("report", HTMLElement).replaceChildren(...sections.filter(([, lines]) => lines.length).flatMap(([name, lines]) =>
    [make("h3", {}, name), make("ul", {}, ...lines.map((line) => make("li", {}, line)))]));
  dialog.showModal();
}
