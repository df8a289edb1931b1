const [direction, text, translation, status, translating, correcting, attention, maps] =
  "direction text translation status translating correcting attention maps"
    .split(" ").map((id) => document.getElementById(id));
const submit = correcting.querySelector("button");
let latest; // the last request; an earlier one may still be answered after it
let shown; // the request whose translation is on the page, and that translation

async function ask(path, body) {
  const options = body && {
    method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body),
  };
  const response = await fetch(path, options);
  const answer = await response.json().catch(() => ({ error: response.statusText }));
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

function heading(row, word, scope, lang) {
  row.append(Object.assign(document.createElement("th"), { textContent: word, scope, lang }));
}

function heatMap(map, { source, target }) {
  const table = document.createElement("table");
  const top = table.insertRow();
  top.insertCell();
  for (const word of map.source) heading(top, word, "col", source);
  map.translation.forEach((word, at) => {
    const row = table.insertRow();
    heading(row, word, "row", target);
    for (const weight of map.weights[at]) {
      const cell = Object.assign(row.insertCell(), { textContent: Math.round(100 * weight) });
      cell.style.background = `hsl(211 66% ${97 - 65 * weight}%)`;
      cell.style.color = weight > 0.6 ? "#fff" : "#000";
    }
  });
  return table;
}

function onSubmit(form, action) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    action().catch((error) => { status.textContent = error.message; });
  });
}

onSubmit(translating, async () => {
  const [source, target] = direction.value.split("-");
  const request = latest = { q: text.value, source, target };
  status.textContent = "Translating…";
  correcting.hidden = attention.hidden = submit.disabled = true;
  const { translatedText } = await ask("translate", request);
  if (request !== latest) return;
  shown = { request, translatedText };
  Object.assign(translation, { value: translatedText, lang: target });
  status.textContent = "";
  correcting.hidden = false;
  const found = await ask("attention", request).catch(() => []); // not every model has any
  if (request !== latest) return;
  maps.replaceChildren(...found.map((map) => heatMap(map, request)));
  attention.hidden = !found.length;
});

translation.addEventListener("input", () => {
  submit.disabled = translation.value.trim() === shown.translatedText.trim();
});

onSubmit(correcting, async () => {
  submit.disabled = true;
  try {
    await ask("corrections", { ...shown.request, correction: translation.value });
  } catch (error) {
    submit.disabled = false;
    throw error;
  }
  status.textContent = "Thank you. Your correction was saved for review.";
});

const languages = await ask("languages");
const names = Object.fromEntries(languages.map(({ code, name }) => [code, name]));
for (const { code, name, targets } of languages) {
  for (const to of targets) direction.add(new Option(`${name} to ${names[to]}`, `${code}-${to}`));
}
