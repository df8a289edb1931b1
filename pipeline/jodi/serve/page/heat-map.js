// One sentence's attention, as a table.

function addHeading(row, word, scope, lang) {
  const heading = Object.assign(document.createElement("th"), { scope, lang });
  heading.append(Object.assign(document.createElement("span"), { textContent: word }));
  row.append(heading);
}

/** A phone shows no scroll bars, so a caption says when part of the table is out of sight. */
function framed(table) {
  const [figure, caption, frame] = ["figure", "figcaption", "div"].map((tag) => document.createElement(tag));
  Object.assign(caption, { className: "hint", textContent: "Scroll inside this map to see all its words." });
  Object.assign(frame, { className: "map", tabIndex: 0 }).append(table);
  new ResizeObserver(() => {
    caption.hidden = frame.scrollWidth <= frame.clientWidth && frame.scrollHeight <= frame.clientHeight;
  }).observe(frame);
  figure.append(caption, frame);
  return figure;
}

/** A table with a column for each word of the text, and a row for each of the translation. */
export function heatMap(map, source, target) {
  const table = document.createElement("table");
  const top = table.createTHead().insertRow();
  top.insertCell();
  for (const word of map.source) addHeading(top, word, "col", source.code);
  const body = table.createTBody();
  map.translation.forEach((word, at) => {
    const row = body.insertRow();
    addHeading(row, word, "row", target.code);
    for (const weight of map.weights[at]) {
      const cell = Object.assign(row.insertCell(), { textContent: Math.round(100 * weight) });
      cell.style.background = `hsl(211 66% ${97 - 65 * weight}%)`;
      cell.style.color = weight > 0.6 ? "#fff" : "#000";
    }
  });
  return framed(table);
}
