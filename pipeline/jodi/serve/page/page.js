// The page. A correction belongs to one result: a text, its languages and the model's translation.
// It can be typed and submitted only while that very text and those languages are on screen.

import { request } from "./api.js";
import { fitBox, labelBox, linesOf } from "./boxes.js";
import { heatMap } from "./heat-map.js";
import { drafts, preferences, thisTab } from "./memory.js";
import { lineCountNote, longLineNote, longTextNote, withCommas } from "./notes.js";

const byId = (id) => document.getElementById(id);
const picker = byId("direction");
const textBox = byId("text");
const translationBox = byId("translation");
const status = byId("status");
const translateForm = byId("translating");
const correctionForm = byId("correcting");

const directions = new Map(); // "en-hi" to its two languages
let limits; // the server's: { text, correctedLine, maps }
let result = null; // { direction, source, target, q, translatedText, attention, notice, submitted }
let pendingTranslation = null; // its AbortController
let pendingCorrection = null; // what is being saved

/** Name a result or a draft by its direction and its text. */
function keyOf({ direction, q }) {
  return [direction, ...linesOf(q)].join("\n");
}

/** Tell whether a result is for the text and the languages that are on screen now. */
function isOnScreen(translated) {
  return translated !== null && keyOf(translated) === keyOf({ direction: picker.value, q: textBox.value });
}

function sameButForSpaces(first, second) {
  const bare = (lines) => linesOf(lines).join("\n").replace(/[^\S\n]/g, "");
  return bare(first) === bare(second);
}

/** Tell whether the box holds something other than the model's translation. */
function isEdited() {
  return !sameButForSpaces(translationBox.value, result.translatedText);
}

function hasUnsentChanges() {
  return isEdited() && !sameButForSpaces(translationBox.value, result.submitted ?? "")
    && translationBox.value.trim() !== "";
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

/** Say why the correction cannot be submitted as it is, or return "". */
function correctionNote() {
  if (!isOnScreen(result)) return "This belongs to the earlier text. Press Translate for the new one.";
  if (translationBox.value !== result.translatedText && !isEdited()) {
    return "Only spaces have changed, so there is nothing to submit.";
  }
  return lineCountNote(result.q, translationBox.value)
    || longLineNote(result.q, translationBox.value, limits.correctedLine)
    || (result.notice ? `${result.notice} A correction of such a line cannot be saved.` : "");
}

function drawResult() {
  const current = isOnScreen(result);
  labelBox(translationBox, "Translation", result.target);
  fitBox(translationBox);
  translationBox.readOnly = !current;
  byId("correction-note").textContent = correctionNote();
  byId("submit").disabled = !current || !hasUnsentChanges() || pendingCorrection === translationBox.value
    || lineCountNote(result.q, translationBox.value) !== "";
  byId("undo").hidden = !current || !hasUnsentChanges();
  byId("original").hidden = !isEdited();
}

function fillDraftSide(line, language, words) {
  line.querySelector(".hint").textContent = language.name;
  Object.assign(line.querySelector(".typed"), { textContent: words, lang: language.code });
}

/** Make the list item of an unsent correction, with its buttons. */
function draftItem(draft) {
  const item = byId("draft").content.cloneNode(true);
  const [sourceLine, targetLine] = item.querySelectorAll("p");
  fillDraftSide(sourceLine, draft.source, draft.q);
  fillDraftSide(targetLine, draft.target, draft.correction);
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

/** Bring the whole page in line with the state above. Every change ends with this. */
function draw() {
  labelBox(textBox, "Text", directions.get(picker.value).source);
  fitBox(textBox);
  const tooLong = longTextNote(textBox.value, limits.text);
  byId("text-note").textContent = tooLong;
  byId("translate").disabled = tooLong !== "";

  correctionForm.hidden = result?.direction !== picker.value;
  if (result) drawResult();
  byId("attention").hidden = !isOnScreen(result) || !result.attention.length;

  const others = drafts.values().filter((draft) => correctionForm.hidden || keyOf(draft) !== keyOf(result));
  byId("drafts").replaceChildren(...others.map(draftItem));
  byId("unsent").hidden = !others.length;

  thisTab.set("view", { direction: picker.value, text: textBox.value });
}

/** Put a result on the page, with the correction that was typed for it earlier, if any. */
function show(translated) {
  result = translated;
  thisTab.set("result", result);
  const draft = drafts.get(keyOf(result));
  translationBox.value = draft ? correctionIn(draft) : result.submitted ?? result.translatedText;
  Object.assign(byId("machine"), { textContent: result.translatedText, lang: result.target.code });
  const maps = result.attention.map((map) => heatMap(map, result.source, result.target));
  byId("maps").replaceChildren(...maps);
  byId("more-maps").hidden = maps.length < limits.maps;
  draw();
}

// Drafts

/** Return a draft's correction. Untouched lines give way to what the model writes now. */
function correctionIn(draft) {
  const [typed, before, now] = [draft.correction, draft.translatedText, result.translatedText].map(linesOf);
  if (draft.translatedText === result.translatedText || typed.length !== now.length) return draft.correction;
  return typed.map((line, index) => (before.includes(line) ? now[index] : line)).join("\n");
}

/** Store what is in the box as a draft, so that a reload does not lose it. */
function saveDraft() {
  if (hasUnsentChanges()) {
    drafts.set(keyOf(result), { ...result, attention: [], correction: translationBox.value });
  } else {
    drafts.delete(keyOf(result));
  }
  tell(correctionForm, "");
  draw();
}

function openDraft(draft) {
  cancelTranslation();
  picker.value = draft.direction;
  textBox.value = draft.q;
  show(draft);
  translationBox.focus();
}

/** Move a draft to the text on screen, which was changed a little, as to mend a mistake. */
function reuseDraft(draft) {
  translationBox.value = correctionIn(draft);
  drafts.delete(keyOf(draft));
  saveDraft();
  translationBox.focus();
}

function discardDraft(draft) {
  drafts.delete(keyOf(draft));
  if (result && keyOf(draft) === keyOf(result)) show(result);
  else draw();
}

// Requests

/** Give up the translation that is under way. The server stops its work too. */
function cancelTranslation() {
  pendingTranslation?.abort();
  pendingTranslation = null;
  tell(translateForm, "");
}

async function translate() {
  cancelTranslation();
  if (!textBox.value.trim()) return tell(translateForm, "Type a text to translate.", true);
  pendingTranslation = new AbortController();
  const { signal } = pendingTranslation;
  const asked = { direction: picker.value, ...directions.get(picker.value), q: textBox.value };
  const body = { q: asked.q, source: asked.source.code, target: asked.target.code, attention: true };
  tell(translateForm, "Translating…");
  try {
    const answer = await request("translate", body, signal);
    if (signal.aborted) return;
    show({ ...asked, ...answer });
    tell(translateForm, "");
    translationBox.scrollIntoView({ block: translationBox.offsetHeight < innerHeight ? "nearest" : "start" });
  } catch (error) {
    if (!signal.aborted) tell(translateForm, error.message, true);
  }
}

async function submitCorrection() {
  if (byId("submit").disabled) return;
  const corrected = result;
  const { q, source, target, translatedText } = corrected;
  const correction = translationBox.value;
  pendingCorrection = correction;
  const body = { q, source: source.code, target: target.code, translatedText, correction };
  let message;
  let saved = false;
  saveDraft();
  tell(correctionForm, "Saving…");
  try {
    const answer = await request("corrections", body);
    message = answer.message;
    saved = answer.complete;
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
  if (isOnScreen(corrected)) tell(correctionForm, message, !saved);
  else tell(translateForm, `About your earlier correction: ${message}`, !saved);
}

// Starting

/** Run the action when the form is submitted, by its button or by Ctrl+Enter. */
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

/** Put back what this tab showed before it was reloaded. */
function restore() {
  const view = thisTab.get("view");
  const direction = view?.direction ?? preferences.get("direction");
  if (directions.has(direction)) picker.value = direction;
  textBox.value ||= view?.text ?? "";
  const earlier = thisTab.get("result");
  if (earlier) show(earlier);
  else draw();
}

function start(languages) {
  fillPicker(languages);
  byId("longest-line").textContent = withCommas(limits.correctedLine);
  byId("most-maps").textContent = limits.maps;
  restore();

  onSubmit(translateForm, translate);
  onSubmit(correctionForm, submitCorrection);
  translationBox.addEventListener("input", saveDraft);
  byId("undo").addEventListener("click", () => {
    tell(correctionForm, "");
    discardDraft(result);
  });
  textBox.addEventListener("input", () => {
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
  [languages, limits] = await Promise.all([request("languages"), request("limits")]);
  start(languages);
} catch {
  tell(translateForm, "The server did not answer. Reload this page in a moment.", true);
}
