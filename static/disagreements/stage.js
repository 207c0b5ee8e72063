// The term on show, and moving through the list beside it.
//
// Only terms of that list are fetched ahead. Their votes are on screen already, so nothing counts as seen early.

import { ask, parseHtml } from "../desk/server.js";

const AHEAD = 3;
const REFRESH_MS = 4000;

const stage = document.getElementById("stage");
const more = document.getElementById("more");
const rows = new Map([...document.querySelectorAll("#rows li")].map((row) => [row.dataset.term, row]));
const order = [...rows.keys()];
const first = stage.querySelector("[data-current-term]");
const cards = new Map([[first.dataset.currentTerm, first]]);
const latestRequests = new Map();
let current = first.dataset.currentTerm;
let expanded = null;

export const changes = new EventTarget();
export const shownCard = () => stage.querySelector("[data-current-term]");
export const rowOf = (term) => rows.get(term);

export async function refresh(term) {
  const url = cards.get(term)?.dataset.url ?? rows.get(term)?.querySelector("a").href;
  if (!url) return;
  const request = ask(`${url}?part=${term === expanded ? "more" : ""}`).catch(() => null);
  latestRequests.set(term, request);
  const html = await request;
  if (!html || (latestRequests.get(term) !== request && cards.has(term))) return;
  const [card, row] = parseHtml(html).children;
  rows.get(term)?.querySelector(".marks").replaceWith(row.querySelector(".marks"));
  if (cards.get(term)?.isEqualNode(card)) return;
  cards.set(term, card);
  if (term === current) draw();
}

function draw() {
  const loading = Object.assign(document.createElement("p"), { className: "card empty", textContent: stage.dataset.loading });
  stage.replaceChildren(cards.get(current) ?? loading);
  changes.dispatchEvent(new Event("draw"));
}

export function show(term) {
  current = term;
  more.ariaPressed = expanded === current;
  for (const [each, row] of rows) row.querySelector("a").ariaCurrent = each === term || null;
  if (rows.size) history.replaceState(null, "", `#${term}`);
  changes.dispatchEvent(new Event("move"));
  draw();
  // After a long thread, the next key must not apply to a term whose name is off the screen.
  if (stage.getBoundingClientRect().top < 0) stage.scrollIntoView();
  refresh(term);
  const place = order.indexOf(term);
  const near = order.slice(Math.max(0, place - 1), place + AHEAD + 1);
  near.filter((each) => !cards.has(each) && !latestRequests.has(each)).forEach(refresh);
}

// False at either end of this page of the list.
export function step(by) {
  const term = order[order.indexOf(current) + by];
  if (term) show(term);
  return Boolean(term);
}

export function start() {
  more.addEventListener("click", () => {
    expanded = expanded === current ? null : current;
    more.ariaPressed = expanded === current;
    refresh(current);
  });
  document.getElementById("rows")?.addEventListener("click", (event) => {
    const row = event.target.closest("li");
    if (!row || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    show(row.dataset.term);
  });
  // Colleagues often go through the list together, each at their own screen.
  setInterval(() => document.hidden || refresh(current), REFRESH_MS);
  const remembered = location.hash.slice(1);
  show(rows.has(remembered) ? remembered : current);
}
