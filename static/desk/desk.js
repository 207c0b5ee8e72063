// The labelling desk: one term on screen, and one key to judge it.

import { askForComment } from "./comment.js";
import { isSecondClick, keysAreOn, listenForKeys, turnKeys } from "./keys.js";
import { closeMore, watchMore } from "./more.js";
import { Queue, SKIPPED, WITHDRAWN } from "./queue.js";
import { fill, openOutbox, track } from "./status.js";

const TRAIL_LENGTH = 3;
const STRUCK_MS = 160;
const LOOK_FOR_WORK_MS = 15_000;

const byId = (id) => document.getElementById(id);
const desk = byId("desk"), stage = byId("stage"), unsure = byId("unsure"), undo = byId("undo");
const outbox = openOutbox();
const queue = new Queue({ url: desk.dataset.queue, first: stage.firstElementChild, outbox, onChange: show });

// The card on screen. Every key applies to it, and to nothing else.
let shown;
let history = [];
let isActing = false;

const termOf = (card) => ({ term: Number(card.dataset.term), text: card.querySelector("h2").textContent });

function currentState() {
  if (outbox.isLocked || queue.trouble === "other-person") return "other-person";
  if (queue.card) return "term";
  if (queue.left) return queue.trouble ?? "loading";
  return queue.total ? "done" : "nothing";
}

function show() {
  const state = currentState();
  const card = state === "term" ? queue.card : undefined;
  if (card !== shown) swap(card);
  for (const part of desk.querySelectorAll("[data-when]")) part.hidden = !part.dataset.when.split(" ").includes(state);
  for (const control of desk.querySelectorAll("[data-needs-term]")) control.ariaDisabled = !shown;
  undo.ariaDisabled = !history.length || state === "other-person";
  announce((shown ?? desk.querySelector(".pause:not([hidden])")).querySelector("h2, p"));
  const progress = { labelled: Math.max(0, queue.total - queue.left), total: queue.total };
  Object.assign(byId("progress"), { max: progress.total || 1, value: progress.labelled });
  byId("progress-text").textContent = fill(byId("progress-text").dataset.text, progress);
}

function swap(card) {
  shown?.removeAttribute("data-current-term");
  shown = card;
  closeMore();
  unsure.ariaPressed = false;
  card?.setAttribute("data-current-term", card.dataset.term);
  stage.replaceChildren(...(card ? [card] : []));
  // Done now, it would lay the page out twice for one key.
  requestAnimationFrame(() => (stage.scrollTop = 0));
}

function announce(heading) {
  const region = byId("announcement");
  if (region.textContent !== heading.textContent) {
    region.lang = heading.lang || document.documentElement.lang;
    region.textContent = heading.textContent;
  }
}

function send(card, fields) {
  isActing = true;
  const item = outbox.add({ ...termOf(card), ...fields });
  isActing = false;
  addToTrail(item);
  return item;
}

function addToTrail(item) {
  const entry = byId("trail-entry").content.firstElementChild.cloneNode(true);
  entry.querySelector(".trail-term").textContent = item.text;
  entry.querySelector("[data-unsure]").hidden = !item.unsure;
  entry.prepend(byId("marks").content.children[item.choice ?? SKIPPED + 1].cloneNode(true));
  byId("feedback").replaceChildren(entry.firstElementChild.lastElementChild.textContent);
  track(outbox, item, entry.querySelector(".saving"));
  byId("trail").prepend(entry);
  byId("trail").children[TRAIL_LENGTH]?.remove();
}

function judge(choice) {
  if (!shown) return;
  const card = shown;
  const item = send(card, { choice, unsure: choice !== SKIPPED && unsure.ariaPressed === "true" });
  history.push({ card, uuid: item.uuid, wasUnsure: item.unsure });
  if (choice === SKIPPED) card.querySelector("[data-skipped]").hidden = false;
  queue.apply(item);
  show();
}

function takeBack() {
  if (undo.ariaDisabled === "true") return;
  const { card, uuid, wasUnsure } = history.pop();
  card.querySelector("[data-skipped]").hidden = true;
  queue.hold(card);
  queue.apply(send(card, { choice: WITHDRAWN, undoes: uuid }));
  show();
  unsure.ariaPressed = wasUnsure;
}

// A term judged in another tab leaves this one, and can no longer be undone from here.
function followOtherTab({ detail: item }) {
  if (isActing || !("choice" in item)) return;
  history = history.filter(({ card }) => termOf(card).term !== item.term);
  queue.apply(item);
  if (shown && (byId("comment-dialog").open || termOf(shown).term !== item.term)) queue.pin(shown);
  show();
}

function toggleUnsure() {
  if (!shown) return;
  unsure.ariaPressed = unsure.ariaPressed !== "true";
  byId("feedback").textContent = unsure.ariaPressed === "true" ? unsure.dataset.on : unsure.dataset.off;
}

for (const button of desk.querySelectorAll("[data-choice]")) {
  button.addEventListener("click", (event) => {
    if (isSecondClick(event)) return;
    judge(Number(button.dataset.choice));
    // A fade would repaint in every frame, and the next key would have to wait its turn.
    button.classList.add("struck");
    setTimeout(() => button.classList.remove("struck"), STRUCK_MS);
  });
}
undo.addEventListener("click", takeBack);
unsure.addEventListener("click", toggleUnsure);
byId("comment").addEventListener("click", () => shown && askForComment(shown, send));
byId("help").addEventListener("click", () => byId("help-dialog").showModal());
for (const button of document.querySelectorAll("dialog [data-close]")) {
  button.addEventListener("click", () => button.closest("dialog").close());
}
byId("use-keys").checked = keysAreOn();
byId("use-keys").addEventListener("change", (event) => turnKeys(event.target.checked));
outbox.addEventListener("added", followOtherTab);
outbox.addEventListener("change", () => isActing || show());

watchMore(() => shown);
listenForKeys();
swap(queue.card);
show();
queue.refresh();
setInterval(() => document.hidden || queue.card || queue.refresh(), LOOK_FOR_WORK_MS);
