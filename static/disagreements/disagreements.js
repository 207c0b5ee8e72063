// The controls under the term: revising, deciding, commenting and moving on.

import { isSecondClick, listenForKeys } from "../desk/keys.js";
import { newUuid } from "../desk/outbox.js";
import { openOutbox, track } from "../desk/status.js";
import { allSaved, post } from "./posts.js";
import { changes, refresh, rowOf, shownCard, start, step } from "./stage.js";

const byId = (id) => document.getElementById(id);
const choices = [...document.querySelectorAll(".choices button")];
const decision = byId("decision");
const comment = byId("comment");
const outbox = document.querySelector("[data-outbox]") && openOutbox();
// Each term's unsent comment. It keeps its uuid, so that sending it again stores it once.
const drafts = new Map();
let isDeciding = Boolean(decision);
let isLeaving = false;
let picked = null;
let announced = null;

const shownTerm = () => shownCard()?.dataset.currentTerm;

function ownVote() {
  const unsent = outbox?.pending.findLast((item) => String(item.term) === shownTerm() && item.choice);
  return String(unsent?.choice ?? shownCard()?.dataset.own ?? "");
}

function drawChoices() {
  const pressed = isDeciding ? picked : ownVote();
  for (const button of choices) {
    button.ariaPressed = button.value === pressed;
    // A first label belongs at the desk, where the others' votes are hidden.
    button.disabled = !shownCard() || (!isDeciding && !pressed);
  }
  byId("purpose").textContent = byId("purpose").dataset[isDeciding ? "decide" : "revise"];
}

function announce() {
  if (!shownCard() || announced === shownTerm()) return;
  announced = shownTerm();
  const parts = shownCard().querySelectorAll("h2, .votes li");
  byId("announcement").textContent = [...parts].map((part) => part.textContent.trim()).join(". ");
}

function closeForms() {
  if (document.activeElement.closest(".controls form")) document.activeElement.blur();
  comment.hidden = true;
  if (decision) decision.hidden = true;
  picked = null;
  drawChoices();
}

async function move(by) {
  if (isLeaving || step(by)) return;
  const link = document.querySelector(`.turn [rel=${by > 0 ? "next" : "prev"}]`);
  byId("end").hidden = Boolean(link) || by < 0 || !byId("rows");
  if (!link) return;
  isLeaving = true;
  if (await allSaved()) link.click();
  else isLeaving = false;
}

function choose(value) {
  const card = shownCard();
  if (!card || isLeaving) return;
  closeForms();
  if (!isDeciding) return revise(card, value);
  picked = value;
  drawChoices();
  decision.hidden = false;
  // The last reason is offered again: Enter keeps it, and typing replaces it.
  decision.reason.focus();
  decision.reason.select();
}

function revise(card, value) {
  if (outbox.isLocked) return;
  const term = card.dataset.currentTerm;
  const text = card.querySelector("h2").textContent;
  const item = outbox.add({ term: Number(term), text, choice: Number(value), source: "discussion" });
  if (rowOf(term)) track(outbox, item, rowOf(term).querySelector(".saving"));
  drawChoices();
  move(1);
}

function decide(event) {
  event.preventDefault();
  const body = new FormData(decision);
  body.set("value", picked);
  body.set("tally", shownCard().dataset.tally);
  post(shownCard(), "decision", body);
  closeForms();
  move(1);
}

function openComment() {
  if (!shownCard()) return;
  closeForms();
  comment.hidden = false;
  comment.text.value = drafts.get(shownTerm())?.text ?? "";
  comment.text.focus();
}

async function sendComment(event) {
  event.preventDefault();
  const term = shownTerm();
  const draft = drafts.get(term);
  if (!draft?.text.trim()) return;
  const body = new FormData(comment);
  body.set("uuid", draft.uuid);
  drafts.delete(term);
  closeForms();
  if (!(await post(shownCard(), "comment", body)) && !drafts.has(term)) drafts.set(term, draft);
}

for (const button of choices) {
  button.addEventListener("click", (event) => isSecondClick(event) || choose(button.value));
}
byId("next")?.addEventListener("click", () => move(1));
byId("previous")?.addEventListener("click", () => move(-1));
byId("write").addEventListener("click", openComment);
byId("own-vote")?.addEventListener("click", ({ currentTarget }) => {
  currentTarget.ariaPressed = isDeciding;
  isDeciding = !isDeciding;
  closeForms();
});

decision?.addEventListener("submit", decide);
// The digit that opened the form may still be held down.
decision?.addEventListener("keydown", (event) => event.repeat && /^\d$/.test(event.key) && event.preventDefault());
comment.addEventListener("submit", sendComment);
comment.addEventListener("input", () => drafts.set(shownTerm(), { text: comment.text.value, uuid: newUuid() }));
comment.text.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  comment.requestSubmit();
});
document.addEventListener("keydown", (event) => event.key === "Escape" && closeForms());

outbox?.addEventListener("saved", ({ detail }) => refresh(String(detail.term)));
changes.addEventListener("move", () => {
  byId("end").hidden = true;
  closeForms();
});
changes.addEventListener("draw", () => {
  drawChoices();
  announce();
});
listenForKeys();
start();
