// The terms ahead. Their cards are fetched early, so that a key press never waits for the network.

import { ask, parseHtml, persistent } from "./server.js";

export const WITHDRAWN = 0;
export const SKIPPED = 6;

// A first visit loads little. Once labelling starts, enough is held to work through a long outage.
const AHEAD_AT_FIRST = 35;
const AHEAD = 250;
const SLACK = 20;
// Rounds change, and a learned one re-ranks, while the cards that are held would last for an hour.
const LABELS_BETWEEN_LOOKS = 10;

export class Queue {
  // Ids of the waiting terms that we know of. The first is the one on screen.
  order = [];
  total = 0;
  trouble = null;
  #unknown = 0;
  #cards = new Map();
  #ahead = AHEAD_AT_FIRST;
  #labelsSinceLook = 0;
  // Labels that the answer to the latest request may not reflect.
  #unsettled;
  #url;
  #outbox;
  #onChange;

  refresh = persistent(
    () => this.#fetch(),
    (cause) => {
      this.trouble = cause;
      this.#onChange();
    },
  );

  constructor({ url, first, outbox, onChange }) {
    this.#url = url;
    this.#outbox = outbox;
    this.#onChange = onChange;
    this.#unsettled = outbox.newerThanPage;
    this.#take(first);
    outbox.addEventListener("change", () => this.card || outbox.pending.length || this.refresh());
  }

  get card() {
    return this.#cards.get(this.order[0]);
  }

  get left() {
    return this.order.length + this.#unknown;
  }

  // Moves a labelled term out, a skipped one to the back and a withdrawn one to the front.
  apply(item) {
    this.#unsettled.push(item);
    this.#move(item);
    this.#ahead = AHEAD;
    const isStale = ++this.#labelsSinceLook >= LABELS_BETWEEN_LOOKS;
    if (isStale || this.#isShort(SLACK) || !this.left) setTimeout(this.refresh);
  }

  hold(card) {
    this.#cards.set(Number(card.dataset.term), card);
  }

  // Keeps a term on screen, whatever has happened to it elsewhere.
  pin(card) {
    const term = Number(card.dataset.term);
    this.hold(card);
    this.order = [term, ...this.order.filter((id) => id !== term)];
  }

  #move({ term, choice }) {
    if (choice === undefined || (choice === WITHDRAWN && !this.#cards.has(term))) return;
    const others = this.order.filter((id) => id !== term);
    if (choice === WITHDRAWN) this.order = [term, ...others];
    else if (choice !== SKIPPED) this.order = others;
    else if (others.length < this.order.length) this.order = [...others, term];
  }

  #isShort(slack) {
    const ready = this.order.findIndex((id) => !this.#cards.has(id));
    if (ready < 0) return this.#unknown > 0 && this.order.length < this.#ahead - slack;
    return ready < this.#ahead - slack;
  }

  async #fetch() {
    this.#labelsSinceLook = 0;
    this.#unsettled = this.#outbox.pending;
    const sent = this.#unsettled.filter((item) => "choice" in item && item.choice !== WITHDRAWN);
    const have = new Set([...this.order.filter((id) => this.#cards.has(id)), ...sent.map((item) => item.term)]);
    const answer = parseHtml(await ask(`${this.#url}&have=${[...have].slice(0, 500).join(".")}`));
    const shown = this.card;
    const gained = this.#take(answer.firstElementChild);
    if (shown) this.pin(shown);
    this.trouble = null;
    this.#onChange();
    return gained && this.#isShort(0);
  }

  #take(batch) {
    const { order, left, total } = batch.dataset;
    const cards = [...batch.children];
    this.order = order.split(" ").filter(Boolean).map(Number);
    this.total = Number(total);
    this.#unknown = Number(left) - this.order.length;
    cards.forEach((card) => this.hold(card));
    this.#unsettled.forEach((item) => this.#move(item));
    const wanted = new Set(this.order);
    this.#cards = new Map([...this.#cards].filter(([id]) => wanted.has(id)));
    return cards.length > 0;
  }
}
