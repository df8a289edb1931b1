// What the server would refuse, told before any work is spent on it. Each is "" if all is well.

import { lengthOf, linesOf } from "./boxes.js";

export function figure(number) {
  return number.toLocaleString("en");
}

export function longTextNote(text, limit) {
  if (lengthOf(text) <= limit) return "";
  return `The text has ${figure(lengthOf(text))} characters, and the limit is ${figure(limit)}. `
    + "Translate it in parts.";
}

export function lineCountNote(text, correction) {
  const [wanted, given] = [linesOf(text).length, linesOf(correction).length];
  if (wanted === 1 || wanted === given) return "";
  return `The text has ${wanted} lines, and the translation has ${given}. `
    + "To submit it, give one line for each line of the text.";
}

export function longLineNote(text, correction, limit) {
  const isLong = (line) => lengthOf(line) > limit;
  const over = `is over the limit of ${figure(limit)} characters`;
  const sources = linesOf(text);
  if (sources.some(isLong)) {
    return `Line ${sources.findIndex(isLong) + 1} of the text ${over}, so a correction of it cannot `
      + "be saved. First put each sentence on its own line, and press Translate.";
  }
  const typed = sources.length === 1 ? [linesOf(correction).join(" ")] : linesOf(correction);
  if (!typed.some(isLong)) return "";
  return `Line ${typed.findIndex(isLong) + 1} of the translation ${over}, so it cannot be saved.`;
}
