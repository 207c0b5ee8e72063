// The card that shows an upload's progress and what became of each file.

export const card = document.querySelector("#intake");
const bar = card.querySelector("progress");
const asked = new Map();
const numbers = new Intl.NumberFormat(document.documentElement.lang);
let counts = {};

export function wording(key, values) {
  return card.dataset[key].replace(/{(\w+)}/g, (_, name) => values[name]);
}

export function begin() {
  counts = {};
  for (const list of card.querySelectorAll("[data-notes]")) list.replaceChildren();
  show({ counts: {}, notes: {} });
}

// Without a share, the bar shows that the server is at work for an unknown time.
export function showProgress(status, share) {
  card.hidden = bar.hidden = false;
  card.querySelector("[data-status]").textContent = status;
  if (share === undefined) bar.removeAttribute("value");
  else bar.value = share;
}

export function finish() {
  bar.hidden = true;
  card.querySelector("[data-status]").textContent = wording(asked.size ? "waiting" : "done");
}

export function show(report) {
  for (const figure of card.querySelectorAll("[data-count]")) {
    const kind = figure.dataset.count;
    counts[kind] = (counts[kind] ?? 0) + (report.counts[kind] ?? 0);
    figure.textContent = numbers.format(counts[kind]);
    figure.parentElement.hidden = kind !== "added" && !counts[kind];
  }
  for (const list of card.querySelectorAll("[data-notes]")) {
    for (const textContent of report.notes[list.dataset.notes] ?? []) {
      list.append(Object.assign(document.createElement("li"), { textContent }));
    }
    list.parentElement.hidden = !list.children.length;
  }
}

export function refuse(uploads, cause) {
  const refused = uploads.map(({ path }) => wording(cause, { name: path }));
  show({ counts: { refused: refused.length }, notes: { refused } });
}

// Tables with the same columns share one question.
export function ask(corpus, table, answer) {
  const key = JSON.stringify([corpus, table.columns.map(([column]) => column).sort()]);
  if (!asked.has(key)) {
    const form = questionForm(table.columns);
    const tables = [];
    for (const type of ["submit", "reset"]) {
      form.addEventListener(type, (event) => {
        event.preventDefault();
        asked.delete(key);
        form.remove();
        if (type === "submit") answer(corpus, new FormData(form).get("column"), tables);
        else if (bar.hidden) finish();
      });
    }
    asked.set(key, { form, tables });
    card.querySelector("[data-questions]").append(form);
  }
  const { form, tables } = asked.get(key);
  form.querySelector("[data-names]").append(tables.length ? `, ${table.name}` : table.name);
  tables.push(table);
}

function questionForm(columns) {
  const form = copyOf("[data-question]");
  for (const [column, sample] of columns) {
    const label = copyOf("[data-column]");
    label.querySelector("input").value = label.querySelector("b").textContent = column;
    label.querySelector("span").textContent = sample;
    form.querySelector("fieldset").append(label);
  }
  return form;
}

function copyOf(template) {
  return card.querySelector(template).content.firstElementChild.cloneNode(true);
}
