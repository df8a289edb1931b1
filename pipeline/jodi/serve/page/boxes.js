// The two text boxes, and their lines as the server counts them.

/** The lines that are not blank. */
export function linesOf(text) {
  return text.split("\n").map((line) => line.trim()).filter(Boolean);
}

/** The length in characters. A string's own length counts an emoji twice. */
export function lengthOf(text) {
  return [...text].length;
}

/** Name the box's language, for its reader and for the browser. */
export function labelBox(box, title, language) {
  box.labels[0].textContent = `${title} in ${language.name}`;
  box.lang = language.code;
  // A phone would "correct" Hinglish and Khasi into English.
  box.spellcheck = language.code === "en";
  box.setAttribute("autocorrect", box.spellcheck ? "on" : "off");
}

/** Make the box as tall as its text, and number its lines if it has several. */
export function fitBox(box) {
  const lines = box.value.split("\n");
  const copies = box.previousElementSibling; // an unseen list behind the box: see page.css
  const numbered = linesOf(box.value).length > 1;
  let count = 0;
  // This runs at every key, so only the copies that have changed are touched.
  lines.forEach((line, index) => {
    const { dataset } = copies.children[index] ?? copies.appendChild(document.createElement("li"));
    const hasNumber = numbered && line.trim() !== "";
    if (hasNumber) count += 1;
    const number = hasNumber ? String(count) : "";
    if (dataset.line !== line || dataset.number !== number) Object.assign(dataset, { line, number });
  });
  while (copies.children[lines.length]) copies.lastElementChild.remove();
}
