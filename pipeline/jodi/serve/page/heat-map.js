// One sentence's attention, as a table.

function addHeading(row, word, scope, lang) {
  const heading = Object.assign(document.createElement("th"), { scope, lang });
  heading.append(Object.assign(document.createElement("span"), { textContent: word }));
  row.append(heading);
}

/** Put a table in a frame that scrolls. A phone shows no scroll bars, so a caption says so. */
function framed(table) {
  const figure = document.createElement("figure");
  const caption = document.createElement("figcaption");
  const frame = document.createElement("div");
  Object.assign(caption, { className: "hint", textContent: "Scroll inside this map to see all its words." });
  Object.assign(frame, { className: "map", tabIndex: 0 }).append(table);
  new ResizeObserver(() => {
    caption.hidden = frame.scrollWidth <= frame.clientWidth && frame.scrollHeight <= frame.clientHeight;
  }).observe(frame);
  figure.append(caption, frame);
  return figure;
}

/** Draw a column for each word of the text, and a row for each word of the translation. */
export function heatMap(map, source, target) {
  const table = document.createElement("table");
  const top = table.createTHead().insertRow();
  top.insertCell();
  for (const word of map.source) addHeading(top, word, "col", source.code);
  const body = table.createTBody();
  map.translation.forEach((word, index) => {
    const row = body.insertRow();
    addHeading(row, word, "row", target.code);
    for (const weight of map.weights[index]) {
      const cell = Object.assign(row.insertCell(), { textContent: Math.round(100 * weight) });
      cell.style.background = `hsl(211 66% ${97 - 65 * weight}%)`;
      cell.style.color = weight > 0.6 ? "#fff" : "#000";
    }
  });
  return framed(table);
}
