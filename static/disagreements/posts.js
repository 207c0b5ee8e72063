// Sends decisions and comments in the background, and says so when one is not saved.

import { fill } from "../desk/status.js";
import { refresh, rowOf } from "./stage.js";

const PATIENCE = 20_000;

const failures = document.getElementById("failures");
const words = document.querySelector("[data-item-states]").dataset;
const notices = new Map();
const unanswered = new Set();

addEventListener("beforeunload", (event) => unanswered.size && event.preventDefault());

// Whether everything that is on its way gets saved.
export const allSaved = async () => (await Promise.all(unanswered)).every(Boolean);

export async function post(card, action, body) {
  const sending = send(card, action, body);
  unanswered.add(sending);
  const isSaved = await sending;
  unanswered.delete(sending);
  return isSaved;
}

async function send(card, action, body) {
  const term = card.dataset.currentTerm;
  const url = `${card.dataset.url}${action}/`;
  mark(term, "saving");
  const cause = await troubleWith(url, body);
  mark(term, cause ? "refused" : "saved");
  notices.get(url)?.remove();
  if (cause) {
    const textContent = fill(failures.dataset.failed, { term: card.querySelector("h2").textContent, cause });
    notices.set(url, Object.assign(document.createElement("p"), { className: "notice error", textContent }));
    failures.append(notices.get(url));
  }
  refresh(term);
  return !cause;
}

async function troubleWith(url, body) {
  try {
    const response = await fetch(url, { method: "POST", body, redirect: "manual", signal: AbortSignal.timeout(PATIENCE) });
    if (response.ok) return null;
    return response.status === 422 ? await response.text() : failures.dataset.unreachable;
  } catch {
    return failures.dataset.unreachable;
  }
}

function mark(term, state) {
  const status = rowOf(term)?.querySelector(".saving");
  if (!status) return;
  status.dataset.state = state;
  status.textContent = words[state];
}
