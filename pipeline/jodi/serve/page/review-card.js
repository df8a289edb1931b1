// One row on the review page. Users' text only ever goes in as text.

import { rowDrafts } from "./memory.js";

const ACTIONS = { keep: "keep", drop: "drop", decline: "drop", edit: "edit", add: "edit" };
const DONE = { keep: "Kept", drop: "Dropped", decline: "Declined", edit: "Edited", add: "Taken in" };
const CORRECTION = "Someone submitted this on the translation page. Keep it to add it to the corpus.";

export const sameTexts = (first, second) => first.every((text, side) => text === second[side]);

export class Card {
  /** `page` has the `overview` of the pair, the `outbox`, and the method `decide`. */
  constructor(row, page) {
    this.row = row;
    this.page = page;
    this.key = `${page.overview.pair}.${row.row}`;
    this.element = document.getElementById("row").content.firstElementChild.cloneNode(true);
    this.boxes = [...this.element.querySelectorAll("textarea")];
    this.boxes.forEach((box, side) => {
      const { name, tag } = page.overview.languages[side];
      Object.assign(box, { ariaLabel: name, readOnly: row.isBenchmark });
      box.parentElement.lang = tag;
      box.parentElement.dataset.name = name;
      box.addEventListener("input", () => this.noteTyping());
    });
    for (const action of ["keep", "edit", "drop", "undo"]) {
      this.button(action).addEventListener("click", () => page.decide(this, action));
    }
    this.button("swap").addEventListener("click", () => this.swap());
    this.button("discard").addEventListener("click", () => this.discardDraft());
    this.show();
  }

  button(name) {
    return this.element.querySelector(`button[name=${name}]`);
  }

  /** The decision that is on its way to the server, if there is one. */
  get waiting() {
    return this.page.outbox.waiting(this.page.overview.pair, this.row.row);
  }

  /** What was last decided, as the request that would bring it back. */
  get state() {
    const { action, texts } = this.waiting ?? { action: ACTIONS[this.row.decision?.decision] ?? "undo", texts: this.row.texts };
    return { action, texts: action === "edit" ? texts : null };
  }

  get savedTexts() {
    return this.waiting?.texts ?? this.row.texts;
  }

  get typedTexts() {
    return this.boxes.map((box) => box.value);
  }

  get hasDraft() {
    return !sameTexts(this.typedTexts, this.savedTexts);
  }

  /** The words of each side, counted as the corpus counts them. */
  get wordCounts() {
    return this.typedTexts.map((text) => text.split(/\s+/).filter((word) => /[\p{L}\p{N}]/u.test(word)).length);
  }

  /** The box whose side has no words or too many, so that the row cannot be kept as it is. */
  get unfitBox() {
    return this.boxes[this.wordCounts.findIndex((count) => !count || count > this.page.overview.maxWords)];
  }

  /** Put the cursor in the side that needs work, or else in the translation. */
  edit() {
    const box = this.unfitBox ?? this.boxes[1];
    box.focus();
    box.selectionStart = box.value.length;
  }

  swap() {
    if (this.row.isBenchmark) return;
    this.typedTexts.reverse().forEach((text, side) => (this.boxes[side].value = text));
    this.noteTyping();
  }

  noteTyping() {
    const { pair } = this.page.overview;
    if (this.hasDraft) rowDrafts.set(this.key, { pair, row: this.row.row, texts: this.typedTexts });
    else rowDrafts.delete(this.key);
    this.showButtons();
  }

  discardDraft() {
    rowDrafts.delete(this.key);
    this.say("");
    this.show();
    this.element.focus();
  }

  say(message) {
    this.element.querySelector(".note").textContent = message;
  }

  show() {
    const { row, waiting } = this;
    const write = (selector, text) => (this.element.querySelector(selector).textContent = text);
    const texts = rowDrafts.get(this.key)?.texts ?? this.savedTexts;
    // To set the same value would move the cursor.
    this.boxes.forEach((box, side) => box.value !== texts[side] && (box.value = texts[side]));

    const label = row.reason ?? row.doubt;
    const reason = this.page.overview.reasons[label];
    const meaning = reason ? `${reason.meaning} ${reason.remedy}` : label ? CORRECTION : "";
    write(".label", row.reason ? `Rejected: ${label}.` : label ? `${label}.` : "");
    write(".meaning", row.isBenchmark ? "It is in a benchmark, which always stays whole." : meaning);
    const place = [row.contributor, `${row.origin.replace(row.contributor ? /^.*\// : /^contributions\//, "")}, line ${row.line}`, row.split];
    if (row.doubt === "low_score") place.push(`score ${row.score.toFixed(1)}`);
    write(".place", place.filter(Boolean).join(" · "));

    const { action } = this.state;
    const decided = row.decision && `${DONE[row.decision.decision]} by ${row.decision.by}, ${new Date(row.decision.at).toLocaleDateString()}.`;
    write(".state", waiting ? "Not saved yet." : (decided ?? ""));
    this.element.dataset.state = { undo: "", drop: "dropped" }[action] ?? "kept";
    this.element.querySelector(".before").hidden = sameTexts(this.savedTexts, row.unedited);
    write(".before span", row.unedited.join(" | "));
    this.showButtons();
  }

  showButtons() {
    const { row, hasDraft } = this;
    const { action } = this.state;
    const { maxWords } = this.page.overview;
    this.wordCounts.forEach((count, side) => {
      const { dataset } = this.boxes[side].parentElement;
      dataset.text = this.boxes[side].value;
      dataset.words = count > maxWords && !row.isBenchmark ? `, ${count} words of ${maxWords}` : "";
    });
    const shown = {
      keep: !hasDraft && !this.unfitBox && !row.isBeyondSaving,
      edit: hasDraft,
      drop: true,
      swap: !hasDraft && ["wrong_language", "wrong_script"].includes(row.reason),
      discard: hasDraft,
      undo: !hasDraft && action !== "undo",
    };
    for (const name in shown) this.button(name).hidden = row.isBenchmark || !shown[name];
    // They stay in their places, or a double click would press the next one.
    this.button("keep").disabled = ["keep", "edit"].includes(action);
    this.button("drop").disabled = action === "drop";
  }
}
