// What the server would refuse, told before any work is spent on it. Each is "" if all is well.

import { lengthOf, linesOf } from "./boxes.js";

/** Write 20000 as 20,000. */
export function withCommas(number) {
  return number.toLocaleString("en");
}

/** Warn that the text is too long to translate. */
export function longTextNote(text, limit) {
  if (lengthOf(text) <= limit) return "";
  return `The text has ${withCommas(lengthOf(text))} characters, and the limit is ${withCommas(limit)}. `
    + "Translate it in parts.";
}

/** Warn that the correction lacks a line for each line of the text. */
export function lineCountNote(text, correction) {
  const wanted = linesOf(text).length;
  const given = linesOf(correction).length;
  if (wanted === 1 || wanted === given) return "";
  return `The text has ${wanted} lines, and the translation has ${given}. `
    + "To submit it, give one line for each line of the text.";
}

/** Warn that a line of either side is too long to be saved. */
export function longLineNote(text, correction, limit) {
  const isLong = (line) => lengthOf(line) > limit;
  const over = `is over the limit of ${withCommas(limit)} characters`;
  const sources = linesOf(text);
  if (sources.some(isLong)) {
    return `Line ${sources.findIndex(isLong) + 1} of the text ${over}, so a correction of it cannot `
      + "be saved. First put each sentence on its own line, and press Translate.";
  }
  const typed = sources.length === 1 ? [linesOf(correction).join(" ")] : linesOf(correction);
  if (!typed.some(isLong)) return "";
  return `Line ${typed.findIndex(isLong) + 1} of the translation ${over}, so it cannot be saved.`;
}
