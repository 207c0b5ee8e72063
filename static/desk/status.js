// Connects an outbox to the markup of outbox.html, which says what is saved and what is in the way.

import { Outbox } from "./outbox.js";

export const fill = (text, values) =>
  text.replace(/\{(\w+)\}/g, (_, name) => values[name].toLocaleString(document.documentElement.lang));

export function openOutbox(panel = document.querySelector("[data-outbox]")) {
  const outbox = new Outbox(panel.dataset);
  const summary = panel.querySelector("[data-summary]");
  const refusals = panel.querySelector("[data-refusals]");

  function show() {
    const count = outbox.pending.length;
    const trouble = count || outbox.isLocked ? outbox.trouble : null;
    const state = count ? (trouble ? "waiting" : "saving") : outbox.refused.length ? "refused" : "saved";
    summary.dataset.state = state;
    summary.textContent = fill(summary.dataset[state], { count });
    for (const notice of panel.querySelectorAll("[data-trouble]")) {
      notice.hidden = notice.dataset.trouble !== (trouble && !outbox.isDurable ? "storage" : trouble);
    }
    refusals.hidden = !outbox.refused.length;
    const list = refusals.querySelector("ul");
    if (list.children.length !== outbox.refused.length) list.replaceChildren(...outbox.refused.map(refusalLine));
  }

  refusals.querySelector("button").addEventListener("click", () => outbox.dismissRefused());
  outbox.addEventListener("change", show);
  show();
  return outbox;
}

function refusalLine({ text = "?", choice, comment, refusal }) {
  const line = document.createElement("li");
  line.textContent = `${text} (${comment ?? choice ?? "?"}): ${refusal}`;
  return line;
}

// Marks an element as saving, then as saved or refused, by the words on the outbox's panel.
export function track(outbox, item, element) {
  const words = document.querySelector("[data-item-states]").dataset;
  const mark = (state) => {
    element.dataset.state = state;
    element.textContent = words[state];
  };
  element.dataset.uuid = item.uuid;
  mark("saving");
  const settled = new AbortController();
  for (const state of ["saved", "refused"]) {
    const listener = ({ detail }) => {
      if (detail.uuid !== item.uuid) return;
      if (element.dataset.uuid === item.uuid) mark(state);
      settled.abort();
    };
    outbox.addEventListener(state, listener, { signal: settled.signal });
  }
}
