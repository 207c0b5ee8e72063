// Keeps one person's labels and comments in the browser until the server has committed them.
//
// Each item has its own entry in localStorage, so tabs never overwrite each other. Any tab may send
// any item, since the server stores a uuid once. Events: "change", "added" (here or in another tab),
// "saved" and "refused"; the last three carry the item as their detail.

import { ask, persistent } from "./server.js";

const BATCH = 100;
const REMEMBERED_MS = 10_000;
// Rewritten by each page that opens an outbox, which has the other tabs ask who is signed in now.
const OPENED = "opened";

const loadBegan = Date.now() - performance.now();

// crypto.randomUUID is missing on sites served without TLS.
export const newUuid = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

export class Outbox extends EventTarget {
  trouble = null;
  #items = new Map();
  #unkept = new Set();
  #url;
  #token;
  #prefix;
  #deliveredKey;
  #unkeptDelivered = null;
  #doubtsOfOwner = 0;
  #send = persistent(() => this.#sendBatch(), (cause) => this.#report(cause));

  constructor({ url, seat, token }) {
    super();
    this.#url = `${url}?seat=${seat}`;
    this.#token = token;
    this.#prefix = `outbox:${seat}:`;
    this.#deliveredKey = `saved:${seat}`;
    addEventListener("storage", (event) => this.#notice(event));
    addEventListener("focus", () => this.#checkOwner());
    addEventListener("beforeunload", (event) => this.isDurable || event.preventDefault());
    this.#write(OPENED, newUuid());
    this.#readStorage();
    this.#send();
  }

  get pending() {
    return [...this.#items.values()].filter((item) => !item.refusal).sort((a, b) => a.order - b.order);
  }

  // What this page's HTML may not reflect: the page before it can save labels while this one is on its way.
  get newerThanPage() {
    return [...this.#delivered.filter(({ savedAt }) => savedAt >= loadBegan), ...this.pending];
  }

  get refused() {
    return [...this.#items.values()].filter((item) => item.refusal);
  }

  // False while an item exists only in this tab, because the browser's storage is full.
  get isDurable() {
    return this.#unkept.size === 0;
  }

  // Whoever has signed in since must not label under the name of this page's owner.
  get isLocked() {
    return this.trouble === "other-person";
  }

  // Takes { term, text, choice, unsure, source, undoes, blanket } or { term, text, comment }.
  add(fields) {
    // The clock may be put back, so the order has a counter of its own.
    const order = Math.max(Date.now(), (this.pending.at(-1)?.order ?? 0) + 1);
    const item = { ...fields, uuid: newUuid(), madeAt: Date.now(), order };
    this.#keep(item);
    this.#tell("added", item);
    this.#tell("change");
    // A later task, so that the key press has only the screen to wait for.
    setTimeout(this.#send);
    return item;
  }

  dismissRefused() {
    this.refused.forEach((item) => this.#forget(item));
    this.#tell("change");
  }

  async #sendBatch() {
    this.#readStorage();
    const batch = this.pending.slice(0, BATCH);
    if (!batch.length) {
      if (this.#doubtsOfOwner) await this.#renewToken();
      if (this.trouble) this.#report(null);
      return false;
    }
    const { refused } = JSON.parse(await this.#post(batch));
    this.#remember(batch.filter((item, index) => "choice" in item && !(index in refused)));
    batch.forEach((item, index) => {
      if (index in refused) this.#keep(Object.assign(item, { refusal: refused[index] }));
      else this.#forget(item);
      this.#tell(item.refusal ? "refused" : "saved", item);
    });
    this.#report(null);
    return true;
  }

  // The labels that any tab saved last, in order.
  get #delivered() {
    try {
      return this.#unkeptDelivered ?? [...JSON.parse(localStorage.getItem(this.#deliveredKey))];
    } catch {
      return [];
    }
  }

  #remember(labels) {
    if (!labels.length) return;
    const savedAt = Date.now();
    const recent = this.#delivered.filter((label) => Math.abs(savedAt - label.savedAt) < REMEMBERED_MS);
    recent.push(...labels.map(({ uuid, term, choice, unsure }) => ({ uuid, term, choice, unsure, savedAt })));
    this.#unkeptDelivered = this.#write(this.#deliveredKey, JSON.stringify(recent)) ? null : recent;
  }

  async #post(batch) {
    const post = () =>
      ask(this.#url, {
        method: "POST",
        headers: { "Content-Type": "application/json", "X-CSRFToken": this.#token },
        body: JSON.stringify({
          after: this.#delivered.at(-1)?.uuid,
          items: batch.map(({ text, madeAt, order, ...item }) => ({ ...item, age: Date.now() - madeAt })),
        }),
      });
    try {
      return await post();
    } catch (trouble) {
      if (trouble.message !== "token") throw trouble;
      await this.#renewToken();
      return post();
    }
  }

  // Only this outbox's owner is given one.
  async #renewToken() {
    // The answer says nothing of a sign-in that happens while it is on its way.
    const answered = this.#doubtsOfOwner;
    this.#token = JSON.parse(await ask(this.#url)).token;
    this.#doubtsOfOwner -= answered;
  }

  #checkOwner() {
    this.#doubtsOfOwner++;
    this.#send();
  }

  #readStorage() {
    for (const key of Object.keys(localStorage)) this.#adopt(key, localStorage.getItem(key));
  }

  #notice({ key, newValue }) {
    if (key === OPENED) this.#checkOwner();
    // The tab that made an item may close before it is sent, so this one sends it too, a little later.
    if (newValue && this.#adopt(key, newValue)) setTimeout(this.#send, 1000);
  }

  #adopt(key, json) {
    const uuid = key.slice(this.#prefix.length);
    if (!key.startsWith(this.#prefix) || this.#items.has(uuid)) return false;
    // An unreadable entry is sent bare, so that the server refuses it and the person is told.
    const item = { order: 0, uuid };
    try {
      Object.assign(item, JSON.parse(json), { uuid });
    } catch {}
    this.#items.set(uuid, item);
    if (!item.refusal) this.#tell("added", item);
    this.#tell("change");
    return true;
  }

  #keep(item) {
    this.#items.set(item.uuid, item);
    if (!this.#write(this.#prefix + item.uuid, JSON.stringify(item))) this.#unkept.add(item.uuid);
  }

  #forget({ uuid }) {
    this.#items.delete(uuid);
    this.#unkept.delete(uuid);
    localStorage.removeItem(this.#prefix + uuid);
  }

  #write(key, value) {
    try {
      localStorage.setItem(key, value);
      return true;
    } catch {
      return false;
    }
  }

  #report(trouble) {
    // A dropped connection doesn't bring the owner back.
    if (!trouble || !this.isLocked) this.trouble = trouble;
    this.#tell("change");
  }

  #tell(name, detail) {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }
}
