// What a page does differently when its server is the worker on the same phone.
import { transact } from "./disk.js";
import "./downloads.js";

const ROOT = new URL("./", import.meta.url).href;
const texts = document.querySelector("#pocket").dataset;
const $$ = (selector) => document.querySelectorAll(selector);

addEventListener("offline", (event) => event.stopImmediatePropagation(), true); // It needs no network.

// Python's start

// A browser ends a worker that is idle for about 30 seconds, and Python with it.
const wake = () => document.hidden || fetch(`${ROOT}healthz`).catch(() => {});

async function start() {
  const banner = document.querySelector("#offline");
  const timer = setTimeout(() => (banner.hidden = false), 300);
  await wake();
  clearTimeout(timer);
  banner.hidden = true;
}

addEventListener("load", start);
document.addEventListener("visibilitychange", start);
setInterval(wake, 15000);

// Waiting results

const outbox = (...how) => transact(`${ROOT} outbox`, ...how);

// The outbox keeps a copy of each result here, because localStorage reaches the disk seconds late.
window.outboxCopy = {
  add: (box, entry) => outbox("readwrite", (kept) => void kept.put({ box, entry, at: Date.now() }, entry.id), "strict").catch(() => texts.full),
  remove: (id) => outbox("readwrite", (kept) => kept.delete(id), "strict").catch(console.warn),
  all: async () => (await outbox("readonly", (kept) => kept.getAll()).catch(() => [])).sort((a, b) => a.at - b.at),
};

// Forms

const PATIENCE = 30000;
let sentAt = -Infinity;

const base64 = (file) => new Promise((resolve, reject) => {
  const reader = new FileReader();
  reader.onload = () => resolve(reader.result.split("base64,")[1] ?? "");
  reader.onerror = () => reject(reader.error);
  reader.readAsDataURL(file);
});

// WebKit is reported to hand a worker no body for a form with a file. So it goes as text, which the worker turns back.
async function sendWithFile(form, input) {
  const [file] = input.files;
  const content = file && (await base64(file));
  form.addEventListener("formdata", ({ formData }) => {
    formData.delete("file");
    if (file) formData.set(`file_base64:${file.name}`, content);
  }, { once: true });
  form.submit();
}

// A form that waits for its answer isn't sent again, and nor is another.
addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  if (performance.now() < sentAt + PATIENCE) return event.preventDefault();
  sentAt = performance.now();
  const input = event.target.querySelector("[type=file]");
  if (!input) return;
  event.preventDefault();
  sendWithFile(event.target, input).catch(() => {
    sentAt = -Infinity;
    input.value = "";
    input.after(Object.assign(document.createElement("p"), { className: "alert", role: "alert", textContent: texts.unread }));
  });
});
addEventListener("pageshow", ({ persisted }) => persisted && (sentAt = -Infinity));

// Notes on storage

function showBackupAge() {
  for (const note of $$("[data-age]")) {
    const made = localStorage.getItem(note.closest("a").href);
    if (!made) continue;
    const midnight = (time) => new Date(time).setHours(0, 0, 0, 0);
    const days = Math.round((midnight(Number(made)) - midnight(Date.now())) / 86400000);
    const words = new Intl.RelativeTimeFormat(`${document.documentElement.lang}-u-nu-latn`, { numeric: "auto" });
    note.textContent = note.dataset.age.replace("%s", words.format(days, "day"));
  }
}

addEventListener("storage", showBackupAge);
showBackupAge();

// Only Safari has `standalone`, which is false in a tab.
for (const note of $$("[data-standalone]")) note.hidden = note.dataset.standalone !== String(navigator.standalone);

// Firefox asks its user, so this is left to the pages that speak of storage.
for (const note of $$("[data-unprotected]")) Promise.resolve(navigator.storage.persist?.()).then((granted) => (note.hidden = Boolean(granted)));
