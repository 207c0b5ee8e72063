// Labelling many terms on one page. Each row has a set of choices, and saves as soon as one is picked.

import { isSecondClick, listenForKeys } from "./keys.js";
import { openOutbox, track } from "./status.js";

const outbox = openOutbox();
const allPickers = () => [...document.querySelectorAll("[data-picker]")];
const pickedIn = (picker) => picker.querySelector("[data-choice][aria-pressed=true]");
const unsureIn = (picker) => picker.querySelector("[data-unsure]");
// This page's own labels, for rows that a search redraws before the server has them.
const latest = new Map();

function save(picker, choice, blanket = false) {
  if (outbox.isLocked) return;
  const { term, text } = picker.dataset;
  const unsure = choice > 0 && unsureIn(picker).ariaPressed === "true";
  outbox.add({ term: Number(term), text, choice, unsure, blanket, source: "table" });
}

function display(item) {
  if (!("choice" in item) || item.choice > 5) return;
  latest.set(item.term, item);
  const picker = document.querySelector(`[data-picker][data-term="${item.term}"]`);
  if (!picker) return;
  for (const button of picker.querySelectorAll("[data-choice]")) {
    button.ariaPressed = Number(button.dataset.choice) === item.choice;
  }
  unsureIn(picker).ariaPressed = Boolean(item.unsure);
  if (outbox.pending.includes(item)) track(outbox, item, picker.querySelector(".saving"));
}

const current = () => document.querySelector("[data-picker][aria-current]");

function select(picker) {
  if (!picker) return;
  current()?.removeAttribute("aria-current");
  picker.ariaCurrent = true;
}

function step(by) {
  const pickers = allPickers();
  const next = pickers[pickers.indexOf(current()) + by];
  next?.focus();
  next?.scrollIntoView({ block: "nearest" });
}

function pressKey(name) {
  if (name === "up" || name === "down") return step(name === "up" ? -1 : 1);
  if (!current()) return;
  if (name === "unsure") return unsureIn(current()).click();
  save(current(), Number(name));
  step(1);
}

document.addEventListener("click", (event) => {
  const { target } = event;
  const picker = target.closest("[data-picker]") ?? target.closest("tr")?.querySelector("[data-picker]");
  const button = target.closest("button");
  select(picker);
  if (!button) return;
  if (button.matches("[data-row-key]")) {
    if (!(isSecondClick(event) && /\d/.test(button.dataset.rowKey))) pressKey(button.dataset.rowKey);
  } else if (button.matches("[data-rest]")) {
    for (const each of allPickers()) if (!pickedIn(each)) save(each, Number(button.dataset.rest), true);
  } else if (button.matches("[data-choice]")) {
    if (button !== pickedIn(picker)) save(picker, Number(button.dataset.choice));
  } else if (button.matches("[data-unsure]")) {
    button.ariaPressed = button.ariaPressed !== "true";
    if (pickedIn(picker)) save(picker, Number(pickedIn(picker).dataset.choice));
  }
});
document.addEventListener("focusin", ({ target }) => select(target.closest("[data-picker]")));
document.addEventListener("htmx:afterSwap", () => latest.forEach(display));
outbox.addEventListener("saved", () => document.body.dispatchEvent(new Event("saved")));
outbox.addEventListener("refused", ({ detail: item }) => {
  if (latest.get(item.term) === item) display({ term: item.term, choice: 0 });
});
outbox.addEventListener("added", ({ detail }) => display(detail));

outbox.newerThanPage.forEach(display);
// On a page of finished labels no row is chosen at first, so that a stray key changes nothing.
if (document.querySelector("[data-starts-at-top]")) select(allPickers().find((picker) => !pickedIn(picker)));
listenForKeys();
