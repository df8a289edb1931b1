// The page. A correction belongs to one result: a text, its languages and the model's translation.
// It can be typed and submitted only while that very text and those languages are on screen.

import { ask } from "./api.js";
import { fitBox, labelBox, linesOf } from "./boxes.js";
import { heatMap } from "./heat-map.js";
import { drafts, preferences, thisTab } from "./memory.js";
import { figure, lineCountNote, longLineNote, longTextNote } from "./notes.js";

const byId = (id) => document.getElementById(id);
const [picker, text, translation, status] = ["direction", "text", "translation", "status"].map(byId);
const [translating, correcting] = ["translating", "correcting"].map(byId);

const directions = new Map(); // "en-hi" to its two languages
let limits;
let result = null; // { direction, source, target, q, translatedText, attention, notice, submitted }
let pendingTranslation = null; // its AbortController
let pendingCorrection = null; // what is being saved

function keyOf({ direction, q }) {
  return [direction, ...linesOf(q)].join("\n");
}

function isOnScreen(translated) {
  return translated !== null && keyOf(translated) === keyOf({ direction: picker.value, q: text.value });
}

function sameButForSpaces(first, second) {
  const bare = (lines) => linesOf(lines).join("\n").replace(/[^\S\n]/g, "");
  return bare(first) === bare(second);
}

function isEdited() {
  return !sameButForSpaces(translation.value, result.translatedText);
}

function hasUnsentChanges() {
  return isEdited() && !sameButForSpaces(translation.value, result.submitted ?? "")
    && translation.value.trim() !== "";
}

/** Say something under a form's buttons, where the user is looking. */
function tell(form, message, failed = false) {
  const buttons = form.querySelector(".buttons");
  if (buttons.nextElementSibling !== status) buttons.after(status);
  status.textContent = message;
  status.classList.toggle("failed", failed);
  if (message) status.scrollIntoView({ block: "nearest" });
}

// Drawing

function correctionNote() {
  if (!isOnScreen(result)) return "This belongs to the earlier text. Press Translate for the new one.";
  if (translation.value !== result.translatedText && !isEdited()) {
    return "Only spaces have changed, so there is nothing to submit.";
  }
  return lineCountNote(result.q, translation.value)
    || longLineNote(result.q, translation.value, limits.correctedLine)
    || (result.notice ? `${result.notice} A correction of such a line cannot be saved.` : "");
}

function drawResult() {
  const current = isOnScreen(result);
  labelBox(translation, "Translation", result.target);
  fitBox(translation);
  translation.readOnly = !current;
  byId("correction-note").textContent = correctionNote();
  byId("submit").disabled = !current || !hasUnsentChanges() || pendingCorrection === translation.value
    || lineCountNote(result.q, translation.value) !== "";
  byId("undo").hidden = !current || !hasUnsentChanges();
  byId("original").hidden = !isEdited();
}

function draftItem(draft) {
  const item = byId("draft").content.cloneNode(true);
  const [names, sides] = [".hint", ".typed"].map((kind) => item.querySelectorAll(kind));
  [[draft.source, draft.q], [draft.target, draft.correction]].forEach(([language, words], at) => {
    names[at].textContent = language.name;
    Object.assign(sides[at], { textContent: words, lang: language.code });
  });
  const offer = (name, possible, action) => {
    const button = item.querySelector(`[name=${name}]`);
    button.hidden = !possible;
    button.addEventListener("click", () => action(draft));
  };
  const boxIsFree = isOnScreen(result) && result.direction === draft.direction && !hasUnsentChanges();
  offer("open", directions.has(draft.direction), openDraft);
  offer("reuse", boxIsFree, reuseDraft);
  offer("discard", true, discardDraft);
  return item;
}

function draw() {
  labelBox(text, "Text", directions.get(picker.value).source);
  fitBox(text);
  const tooLong = longTextNote(text.value, limits.text);
  byId("text-note").textContent = tooLong;
  byId("translate").disabled = tooLong !== "";

  correcting.hidden = result?.direction !== picker.value;
  if (result) drawResult();
  byId("attention").hidden = !isOnScreen(result) || !result.attention.length;

  const others = drafts.values().filter((draft) => correcting.hidden || keyOf(draft) !== keyOf(result));
  byId("drafts").replaceChildren(...others.map(draftItem));
  byId("unsent").hidden = !others.length;

  thisTab.set("view", { direction: picker.value, text: text.value });
}

/** Put a result on the page, with the correction that was typed for it earlier, if any. */
function show(translated) {
  result = translated;
  thisTab.set("result", result);
  const draft = drafts.get(keyOf(result));
  translation.value = draft ? typingIn(draft) : result.submitted ?? result.translatedText;
  Object.assign(byId("machine"), { textContent: result.translatedText, lang: result.target.code });
  const maps = result.attention.map((map) => heatMap(map, result.source, result.target));
  byId("maps").replaceChildren(...maps);
  byId("more-maps").hidden = maps.length < limits.maps;
  draw();
}

// Drafts

/** The draft's correction. Lines that were never touched give way to what the model writes now. */
function typingIn(draft) {
  const [typed, before, now] = [draft.correction, draft.translatedText, result.translatedText].map(linesOf);
  if (draft.translatedText === result.translatedText || typed.length !== now.length) return draft.correction;
  return typed.map((line, at) => (before.includes(line) ? now[at] : line)).join("\n");
}

function keepTyping() {
  if (hasUnsentChanges()) {
    drafts.set(keyOf(result), { ...result, attention: [], correction: translation.value });
  } else {
    drafts.delete(keyOf(result));
  }
  tell(correcting, "");
  draw();
}

function openDraft(draft) {
  cancelTranslation();
  picker.value = draft.direction;
  text.value = draft.q;
  show(draft);
  translation.focus();
}

/** For a text that was changed a little, such as to mend a typing mistake. */
function reuseDraft(draft) {
  translation.value = typingIn(draft);
  drafts.delete(keyOf(draft));
  keepTyping();
  translation.focus();
}

function discardDraft(draft) {
  drafts.delete(keyOf(draft));
  if (result && keyOf(draft) === keyOf(result)) show(result);
  else draw();
}

// Requests

/** The server stops its work too. */
function cancelTranslation() {
  pendingTranslation?.abort();
  pendingTranslation = null;
  tell(translating, "");
}

async function translate() {
  cancelTranslation();
  if (!text.value.trim()) return tell(translating, "Type a text to translate.", true);
  const { signal } = pendingTranslation = new AbortController();
  const asked = { direction: picker.value, ...directions.get(picker.value), q: text.value };
  const body = { q: asked.q, source: asked.source.code, target: asked.target.code, attention: true };
  tell(translating, "Translating…");
  try {
    const answer = await ask("translate", body, signal);
    if (signal.aborted) return;
    show({ ...asked, ...answer });
    tell(translating, "");
    translation.scrollIntoView({ block: translation.offsetHeight < innerHeight ? "nearest" : "start" });
  } catch (error) {
    if (!signal.aborted) tell(translating, error.message, true);
  }
}

async function submitCorrection() {
  if (byId("submit").disabled) return;
  const corrected = result;
  const { q, source, target, translatedText } = corrected;
  const correction = pendingCorrection = translation.value;
  const body = { q, source: source.code, target: target.code, translatedText, correction };
  let message, saved = false;
  keepTyping();
  tell(correcting, "Saving…");
  try {
    ({ message, complete: saved } = await ask("corrections", body));
  } catch (error) {
    message = error.message;
  }
  pendingCorrection = null;
  if (saved) {
    corrected.submitted = correction;
    thisTab.set("result", result);
    // More may have been typed meanwhile.
    if (drafts.get(keyOf(corrected))?.correction === correction) drafts.delete(keyOf(corrected));
  }
  draw();
  if (isOnScreen(corrected)) tell(correcting, message, !saved);
  else tell(translating, `About your earlier correction: ${message}`, !saved);
}

// Starting

function onSubmit(form, action) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.querySelector("button").click();
  });
}

function fillPicker(languages) {
  const named = new Map(languages.map(({ code, name }) => [code, { code, name }]));
  for (const { code, targets } of languages) {
    for (const to of targets) {
      const [source, target] = [named.get(code), named.get(to)];
      directions.set(`${code}-${to}`, { source, target });
      picker.add(new Option(`${source.name} to ${target.name}`, `${code}-${to}`));
    }
  }
}

function restore() {
  const view = thisTab.get("view");
  const direction = view?.direction ?? preferences.get("direction");
  if (directions.has(direction)) picker.value = direction;
  text.value ||= view?.text ?? "";
  const earlier = thisTab.get("result");
  if (earlier) show(earlier);
  else draw();
}

function start(languages) {
  fillPicker(languages);
  byId("longest-line").textContent = figure(limits.correctedLine);
  byId("most-maps").textContent = limits.maps;
  restore();

  onSubmit(translating, translate);
  onSubmit(correcting, submitCorrection);
  translation.addEventListener("input", keepTyping);
  byId("undo").addEventListener("click", () => {
    tell(correcting, "");
    discardDraft(result);
  });
  text.addEventListener("input", () => {
    cancelTranslation();
    draw();
  });
  picker.addEventListener("change", () => {
    preferences.set("direction", picker.value);
    cancelTranslation();
    draw();
  });
}

try {
  let languages;
  [languages, limits] = await Promise.all([ask("languages"), ask("limits")]);
  start(languages);
} catch {
  tell(translating, "The server did not answer. Reload this page in a moment.", true);
}
