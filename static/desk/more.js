// The wider context of the term on screen, which takes the place of its five excerpts.

import { ask, parseHtml } from "./server.js";

const desk = document.getElementById("desk");
const panel = document.getElementById("more-panel");
const button = document.getElementById("more");

// A law's paragraph can run to pages, so it opens two whole lines above the term.
function scrollToTerm(paragraph) {
  const line = parseFloat(getComputedStyle(paragraph).lineHeight);
  paragraph.scrollTop = (Math.round(paragraph.querySelector("mark").offsetTop / line) - 2) * line;
}

async function load(slot, url) {
  try {
    const answer = parseHtml(await ask(url));
    const paragraph = answer.querySelector(".paragraph:has(mark)");
    slot.replaceWith(answer);
    if (paragraph?.isConnected) scrollToTerm(paragraph);
  } catch {
    slot.textContent = panel.dataset.failed;
  }
}

export function closeMore() {
  if (panel.hidden) return;
  if (panel.contains(document.activeElement)) button.focus();
  panel.hidden = true;
  panel.replaceChildren();
  button.ariaExpanded = false;
}

function openMore(card) {
  const slot = Object.assign(document.createElement("p"), { className: "empty", textContent: panel.dataset.loading });
  panel.replaceChildren(slot);
  panel.hidden = false;
  button.ariaExpanded = true;
  panel.focus();
  load(slot, card.dataset.more);
}

export function watchMore(shownCard) {
  button.addEventListener("click", () => (panel.hidden && shownCard() ? openMore(shownCard()) : closeMore()));
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !desk.querySelector("dialog[open]")) closeMore();
  });
  panel.addEventListener("click", ({ target }) => {
    const slot = target.closest("button[data-load]") ?? target.closest("details")?.querySelector("[data-load]");
    if (!slot) return;
    if (slot.matches("button")) panel.focus({ preventScroll: true });
    load(slot, slot.dataset.load);
  });
}
