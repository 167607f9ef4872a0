// The server's refusals name flags of `verdure init`, so the user can give those as they would on a command line.
import {Problem} from "../server.js";

/**
 * The parts of a request that stand for flags such as `--column dbh=D:cm --select "plot=A 1"`.
 * @param {string} text
 * @returns {string[][]} Names and values.
 * @throws {Problem} If a word belongs to no flag.
 */
export function partsOfFlags(text) {
  const words = text.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  /** @type {string[][]} */
  const parts = [];
  for (const word of words.map((quoted) => quoted.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"))) {
    const [, name, value] = word.match(/^--([\w-]+)(?:=(.*))?$/) ?? [];
    const last = parts[parts.length - 1];
    if (name) parts.push([name.replaceAll("-", "_"), ...(value === undefined ? [] : [value])]);
    else if (last?.length === 1) last.push(word);
    else throw new Problem("Unknown flag", `'${word}' belongs to no flag. Write each as --name value.`);
  }
  return parts.map(([name, value = "true"]) => [name, value]);
}
