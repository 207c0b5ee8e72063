// Sends dropped and chosen files a few at a time, so that progress shows and one failure costs little.

import { chosenFiles, droppedFiles } from "./dropped.js";
import * as report from "./report.js";

const MEGABYTE = 1024 * 1024;
const BATCH_FILES = 50;
const BATCH_BYTES = 2 * MEGABYTE;
const REFRESH_MILLISECONDS = 2000;
const CAUSES = { 403: "signedOut", 413: "tooLarge", 507: "diskFull" };

// Each is {corpus, uploads, column, only}.
const queue = [];
let progress = null;

function add(corpus, uploads) {
  if (!uploads.length) return;
  if (!progress) report.begin();
  report.refuse(uploads.filter(({ file }) => !file), "failed");
  report.refuse(uploads.filter(({ file }) => file && !fits(file)), "tooLarge");
  const fitting = uploads.filter(({ file }) => file && fits(file));
  fitting.sort((a, b) => (a.path < b.path ? -1 : 1));
  enqueue([...batches(fitting)].map((batch) => ({ corpus, uploads: batch })));
}

function fits({ name, size }) {
  const { fileMegabytes, archiveMegabytes } = report.card.dataset;
  return size <= (/\.zip$/i.test(name) ? archiveMegabytes : fileMegabytes) * MEGABYTE;
}

function* batches(uploads) {
  let batch = [];
  for (const upload of uploads) {
    if (batch.length === BATCH_FILES || (batch.length && bytesOf([...batch, upload]) > BATCH_BYTES)) {
      yield batch;
      batch = [];
    }
    batch.push(upload);
  }
  if (batch.length) yield batch;
}

function bytesOf(uploads) {
  return uploads.reduce((sum, { file }) => sum + file.size, 0);
}

async function enqueue(jobs) {
  const isWorking = progress !== null;
  progress ??= { files: 0, bytes: 1, filesDone: 0, bytesDone: 0 };
  for (const job of jobs) {
    queue.push(job);
    progress.files += job.uploads.length;
    progress.bytes += bytesOf(job.uploads);
  }
  if (isWorking) return;
  report.showProgress("", 0);
  report.card.scrollIntoView({ block: "nearest" });
  // The server stores a large archive bit by bit, so the totals show how far it has got.
  const timer = setInterval(() => refresh(".size"), REFRESH_MILLISECONDS);
  while (queue.length) {
    const job = queue.shift();
    await carryOut(job);
    if (!queue.length) await refresh(".size, #next-step, #library", job.corpus);
  }
  clearInterval(timer);
  progress = null;
  report.finish();
}

async function carryOut(job) {
  const request = await send(job);
  progress.filesDone += job.uploads.length;
  progress.bytesDone += bytesOf(job.uploads);
  if (request.status !== 200 || !request.response) {
    // A page in place of JSON is the sign-in page.
    return report.refuse(job.uploads, request.status === 200 ? "signedOut" : (CAUSES[request.status] ?? "failed"));
  }
  report.show(request.response);
  for (const question of request.response.questions) {
    report.ask(job.corpus, { ...question, upload: job.uploads[question.file] }, answer);
  }
}

// An archive is sent again once, for all of its tables that the answer settles.
function answer(corpus, column, tables) {
  const jobs = [...new Set(tables.map(({ upload }) => upload))].map((upload) => ({
    corpus,
    column,
    uploads: [upload],
    only: tables.filter((table) => table.upload === upload).map(({ name }) => name),
  }));
  enqueue(jobs);
}

function send({ corpus, uploads, column = "", only = [] }) {
  const body = new FormData();
  body.set("corpus", corpus);
  body.set("text_column", column);
  body.set("only", only.join("\n"));
  body.set("paths", uploads.map(({ path }) => path.replace(/\s/g, " ")).join("\n"));
  for (const { file } of uploads) body.append("files", file);

  const values = { name: uploads[0].path, number: progress.filesDone + 1, total: progress.files };
  const share = (sent) => (progress.bytesDone + sent * bytesOf(uploads)) / progress.bytes;
  const request = new XMLHttpRequest();
  request.open("POST", report.card.dataset.url);
  request.setRequestHeader("X-CSRFToken", report.card.querySelector("[name=csrfmiddlewaretoken]").value);
  request.responseType = "json";
  request.upload.onprogress = ({ loaded, total }) =>
    report.showProgress(report.wording("sending", values), share(loaded / total / 2));
  request.upload.onload = () =>
    report.showProgress(report.wording("reading", values), progress.files > 1 ? share(0.5) : undefined);
  return new Promise((resolve) => {
    request.onloadend = () => resolve(request);
    request.send(body);
  });
}

async function refresh(selector, corpus) {
  const address = corpus ? `?corpus=${corpus}` : location.search;
  const text = await fetch(location.pathname + address).then((response) => response.text(), () => "");
  for (const fresh of new DOMParser().parseFromString(text, "text/html").querySelectorAll(selector)) {
    document.getElementById(fresh.id).replaceWith(fresh);
    htmx.process(fresh);
  }
  if (corpus) history.replaceState(null, "", address);
}

for (const zone of document.querySelectorAll("[data-corpus]")) {
  const corpus = zone.dataset.corpus;
  for (const button of zone.querySelectorAll("[data-choose]")) {
    const input = zone.querySelector(`input[name=${button.dataset.choose}]`);
    button.addEventListener("click", () => input.click());
    input.addEventListener("change", () => {
      add(corpus, chosenFiles(input.files));
      input.value = "";
    });
  }
  zone.addEventListener("dragover", () => zone.classList.add("hovered"));
  zone.addEventListener("dragleave", () => zone.classList.remove("hovered"));
  zone.addEventListener("drop", async (event) => {
    zone.classList.remove("hovered");
    add(corpus, await droppedFiles(event.dataTransfer));
  });
}

// A file dropped beside the mark would otherwise open in place of this page.
for (const type of ["dragover", "drop"]) addEventListener(type, (event) => event.preventDefault());
addEventListener("beforeunload", (event) => progress && event.preventDefault());
