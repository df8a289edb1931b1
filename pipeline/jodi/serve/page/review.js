// The review page: its search, its list of rows, and the keys.

import { request } from "./api.js";
import { preferences, rowDrafts } from "./memory.js";
import { Card, sameTexts } from "./review-card.js";
import { Outbox } from "./review-outbox.js";
import { spellingCard } from "./review-spellings.js";

const FILTERS = ["contributor", "source", "reason"];
const ROWS_AHEAD = 8; // with fewer left, the next ones are fetched
const TYPING_MILLISECONDS = 250;

const element = (id) => document.getElementById(id);
const form = element("search");
const page = { overview: null, outbox: new Outbox({ answered, refused, changed }), decide };
let cards = [];
let current = null;
let search = null; // the fields of the list on the screen; a late answer to another is ignored
let fetching = null;
const undoable = []; // each card that was decided on, with its state before

const about = () => ({ pair: page.overview.pair, by: element("reviewer").value });
const get = (path, fields) => request(`review/${path}?${new URLSearchParams(fields)}`);

function tell(message, failed = false) {
  element("status").textContent = message;
  element("status").classList.toggle("failed", failed);
}

async function start() {
  const asked = new URLSearchParams(location.search);
  tell("Reading the corpus…");
  const overview = (page.overview = await get("overview", { pair: asked.get("pair") ?? "" }));
  for (const pair of overview.pairs) element("pair").add(new Option(pair, pair, false, pair === overview.pair));
  element("reviewer").value = preferences.get("reviewer") || overview.reviewer;
  for (const name of FILTERS) {
    const values = new Set([...overview[name], asked.get(name)].filter(Boolean));
    for (const value of values) form.elements[name].add(new Option(value.replace(/^contributions\//, ""), value));
  }
  for (const name of ["view", "q", ...FILTERS]) if (asked.has(name)) form.elements[name].value = asked.get(name);
  if (overview.gone) {
    element("gone").textContent = `Decisions whose row was not in the last build: ${overview.gone}. The corpus's report lists them.`;
  }
  await showList();
  cards[0]?.element.focus({ preventScroll: true });
  page.outbox.send();
}

async function showList() {
  const asked = (search = { pair: page.overview.pair, ...Object.fromEntries(new FormData(form)) });
  history.replaceState(null, "", `?${new URLSearchParams(Object.entries(asked).filter(([, value]) => value))}`);
  const isSpellings = asked.view === "spellings";
  const answer = await get(isSpellings ? "spellings" : "rows", asked);
  if (asked !== search) return;
  element("filters").hidden = element("keys").hidden = isSpellings;
  element("cards").replaceChildren();
  [cards, current] = [[], null];
  if (isSpellings) {
    element("cards").append(...answer.groups.map((group) => spellingCard(group, about)));
    element("count").textContent = `Groups that may each be one word: ${answer.groups.length}. Beside a spelling are its rows, and the English word that it most goes with.`;
    element("more").hidden = true;
  } else {
    addRows(answer);
    const empty = asked.view === "queue" ? "Nothing is left to review here." : "No row fits.";
    element("count").textContent = answer.total ? `${answer.total.toLocaleString()} ${answer.total === 1 ? "row" : "rows"}` : empty;
    if (cards.length) select(cards[0]);
  }
  showDrafts();
}

function addRows({ rows, more }) {
  for (const row of rows) {
    const card = new Card(row, page);
    card.element.addEventListener("focusin", () => select(card));
    // A reason is explained once, above a run of rows that have it.
    const why = (each) => each?.element.querySelector(".why").textContent;
    card.element.querySelector(".meaning").hidden = why(card) === why(cards.at(-1));
    cards.push(card);
    element("cards").append(card.element);
  }
  element("more").hidden = !more;
}

async function showMore() {
  const asked = search;
  if (element("more").hidden || fetching === asked) return;
  fetching = asked;
  try {
    const answer = await get("rows", { ...asked, after: cards.at(-1).row.index });
    if (asked === search) addRows(answer);
  } finally {
    if (fetching === asked) fetching = null;
  }
}

/** List the unsaved edits whose rows are not on the screen. */
function showDrafts() {
  const elsewhere = rowDrafts.values().filter(({ pair, row }) => !cardsOf({ pair, row }).length);
  element("unsent").hidden = !elsewhere.length;
  element("drafts").replaceChildren();
  for (const { pair, row, texts } of elsewhere) {
    const item = element("draft").content.firstElementChild.cloneNode(true);
    Object.assign(item.querySelector("a"), { href: `?${new URLSearchParams({ pair, view: "all", q: row })}`, textContent: texts.join(" | ") });
    item.querySelector("button").addEventListener("click", () => {
      rowDrafts.delete(`${pair}.${row}`);
      showDrafts();
    });
    element("drafts").append(item);
  }
}

function select(card) {
  current?.element.classList.remove("current");
  current = card;
  card.element.classList.add("current");
  if (cards.length - cards.indexOf(card) < ROWS_AHEAD) reporting(showMore)();
}

function move(from, step) {
  const card = cards[cards.indexOf(from) + step] ?? from;
  card.element.focus({ preventScroll: true });
  card.element.scrollIntoView({ block: "center" });
}

/** Return the cards of a row. Its duplicates have its name, and share its decision. */
function cardsOf({ pair, row }) {
  return cards.filter((card) => card.key === `${pair}.${row}`);
}

function decide(card, action) {
  if (action === "keep" && card.hasDraft) action = "edit";
  if (card.row.isBenchmark || (action === "keep" && card.row.isBeyondSaving)) return;
  if (["keep", "edit"].includes(action) && card.unfitBox) {
    card.say(`Each side needs from 1 to ${page.overview.maxWords} words.`);
    card.edit();
    return;
  }
  // To keep an edited row is to keep its edit.
  const texts = action === "edit" ? card.typedTexts : action === "keep" ? card.state.texts : null;
  undoable.push([card, card.state]);
  element("undo-last").disabled = false;
  if (action === "drop") rowDrafts.delete(card.key);
  send(card, { action: texts ? "edit" : action, texts });
  // A copy of a row that was just decided on needs no second look.
  const isOpen = (each) => search.view !== "queue" || each.state.action === "undo";
  move(card, action === "undo" ? 0 : cards.slice(cards.indexOf(card) + 1).findIndex(isOpen) + 1);
}

function send(card, state) {
  const decision = { ...about(), row: card.row.row, seen: (card.waiting ?? card.row).seen, ...state };
  page.outbox.add(decision);
  card.say("");
  for (const each of cardsOf(decision)) each.show();
}

function undoLast() {
  if (!undoable.length) return;
  const [card, state] = undoable.pop();
  element("undo-last").disabled = !undoable.length;
  const shown = cards.find((each) => each.key === card.key);
  send(shown ?? card, state);
  if (shown) move(shown, 0);
}

function answered(decision, { row, conflict }) {
  const key = `${decision.pair}.${decision.row}`;
  const draft = rowDrafts.get(key);
  if (!conflict && draft && decision.texts && sameTexts(draft.texts, decision.texts)) rowDrafts.delete(key);
  const { texts, seen } = row;
  const earlier = undoable.map(([card]) => card).filter((card) => card.key === key);
  for (const card of new Set([...cardsOf(decision), ...earlier])) {
    Object.assign(card.row, { texts, seen, decision: row.decision });
    card.show();
  }
  if (conflict) {
    refused(decision, `${row.decision?.by ?? "Someone"} has decided on this row meanwhile, so yours was not saved. To overrule them, decide again.`);
  }
}

let notSaved = 0;

function refused(decision, message) {
  const shown = cardsOf(decision);
  for (const card of shown) {
    card.say(message);
    card.show();
  }
  // There is nothing to undo, and to try would undo another reviewer's decision.
  const last = undoable.findLastIndex(([card]) => card.key === `${decision.pair}.${decision.row}`);
  if (last >= 0) undoable.splice(last, 1);
  element("undo-last").disabled = !undoable.length;
  notSaved += 1;
  if (shown.length && !document.activeElement.matches("textarea, input")) move(shown[0], 0);
  showDrafts();
}

function changed(waiting, failure) {
  if (failure) tell(`Waiting to be saved: ${waiting}. ${failure.message}`, true);
  else if (waiting) tell("Saving…");
  else if (notSaved) tell(`Not saved: ${notSaved}. The row says why.`, true);
  else tell(undoable.length ? `Saved. You have made ${undoable.length} ${undoable.length === 1 ? "decision" : "decisions"}.` : "Decisions take effect at the next dvc repro.");
  if (!waiting) notSaved = 0;
}

function pressed(event) {
  const { key, target } = event;
  if (event.isComposing || event.altKey || !current) return;
  if (target.matches("textarea")) {
    if (key === "Enter") decide(current, "keep");
    else if (key === "Escape") current.element.focus();
    else return;
  } else {
    if (target.matches("input:not([type=radio]), select") || event.ctrlKey || event.metaKey) return;
    // By the key's place too, so that it works with a Hindi or Telugu keyboard switched on.
    const letter = /^[a-z]$/i.test(key) ? key.toUpperCase() : event.code.replace("Key", "");
    const action = KEYS[key] ?? KEYS[letter];
    if (!action || (event.repeat && !key.startsWith("Arrow"))) return;
    action();
  }
  event.preventDefault();
}

const KEYS = {
  K: () => decide(current, "keep"),
  D: () => decide(current, "drop"),
  U: undoLast,
  E: () => current.edit(),
  S: () => current.swap(),
  ArrowDown: () => move(current, 1),
  ArrowUp: () => move(current, -1),
  "/": () => form.elements.q.focus(),
};

/** Wrap an action that asks the server, so that the reviewer is told if it fails. */
function reporting(action) {
  return (event) => action(event).catch((error) => tell(error.message, true));
}

let typing;
form.addEventListener("input", ({ target }) => {
  // A search is of the whole corpus, and so is a filter for rows that are never in the queue.
  const isOutsideQueue = target.name === "q" || (target.name === "reason" && !page.overview.queued.includes(target.value));
  if (isOutsideQueue && target.value && form.elements.view.value === "queue") form.elements.view.value = "all";
  clearTimeout(typing);
  typing = setTimeout(reporting(showList), target.name === "q" ? TYPING_MILLISECONDS : 0);
  if (target.name !== "q") target.blur(); // so that the keys work at once
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  cards[0]?.element.focus();
});
element("pair").addEventListener("change", ({ target }) => (location.search = new URLSearchParams({ pair: target.value })));
element("reviewer").addEventListener("input", ({ target }) => preferences.set("reviewer", target.value));
element("more").addEventListener("click", reporting(showMore));
element("undo-last").addEventListener("click", undoLast);
document.addEventListener("keydown", pressed);
reporting(start)();
