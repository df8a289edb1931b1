// The groups of spellings that may each be one word.

import { request } from "./api.js";

const copy = (template) => document.getElementById(template).content.firstElementChild.cloneNode(true);

/** Return the card of one group. `about` gives the pair and the reviewer for a request. */
export function spellingCard(group, about) {
  const card = copy("group");
  const standard = card.querySelector("select");
  const button = (name) => card.querySelector(`button[name=${name}]`);
  const merged = group.words.filter((each) => each.standard).map((each) => each.word);
  const isDecided = group.declined || merged.length > 0;

  const ticks = group.words.map(({ word, rows, meaning, standard: becomes }) => {
    const item = copy("word");
    item.querySelector("b").textContent = becomes ? `${word} → ${becomes}` : word;
    item.querySelector("span").textContent = `${rows.toLocaleString()} ${meaning ? `“${meaning}”` : ""}`;
    card.querySelector(".words").append(item);
    standard.add(new Option(word));
    return Object.assign(item.querySelector("input"), { value: word, hidden: isDecided });
  });
  card.dataset.state = isDecided ? "kept" : "";
  standard.parentElement.hidden = button("merge").hidden = button("decline").hidden = isDecided;
  button("undo").hidden = !isDecided;
  if (group.declined) button("undo").before("These are different words.");

  async function send(choice) {
    try {
      const { groups } = await request("review/spellings", { ...about(), group: group.group, ...choice });
      const renewed = spellingCard(groups.find((each) => each.group === group.group), about);
      card.replaceWith(renewed);
      renewed.querySelector("button:not([hidden])").focus();
    } catch (error) {
      card.querySelector(".note").textContent = error.message;
    }
  }

  const ticked = () => ticks.filter((tick) => tick.checked).map((tick) => tick.value);
  button("merge").addEventListener("click", () => send({ words: ticked(), standard: standard.value }));
  button("decline").addEventListener("click", () => send({ decline: true }));
  button("undo").addEventListener("click", () => send({ words: merged }));
  return card;
}
