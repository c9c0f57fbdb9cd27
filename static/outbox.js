// A result is kept on the phone from Save until the server has answered. Its `id` makes it safe to
// send again, so it is sent until there is an answer.
import { $, $$, enqueue, fields, isBusy, isUnsaved, load, main, pad, show, showShared } from "./page.js";

const box = () => pad()?.dataset.outbox;
const memory = new Map();
let blank = null; // The pad before anything was entered, for the next deal while there is no network.
let returned = null; // The id of an entry that waited, was refused, and is on the pad again.
let sending = null;
let savedAt = 0;

function read() {
  try {
    return memory.get(box()) ?? JSON.parse(localStorage.getItem(`outbox ${box()}`) ?? "[]");
  } catch {
    return [];
  }
}

function write(entries) {
  try {
    if (entries.length) localStorage.setItem(`outbox ${box()}`, JSON.stringify(entries));
    else localStorage.removeItem(`outbox ${box()}`);
    memory.delete(box());
  } catch {
    memory.set(box(), entries); // The browser allows no storage.
  }
}

const remove = (id) => write(read().filter((entry) => entry.id !== id));
const update = (id, changed) => write(read().map((entry) => (entry.id === id ? changed : entry)));

function draw() {
  const waiting = read().filter((entry) => entry.waited && entry.id !== returned);
  const items = waiting.map((entry) => {
    const item = $("#waiting").content.cloneNode(true);
    $("small", item).textContent = [entry.label, entry.problem].filter(Boolean).join(" — ");
    $("button", item).dataset.drop = entry.id;
    return item;
  });
  const state = JSON.stringify(waiting);
  if ($("#outbox").dataset.state !== state) $("#outbox").replaceChildren(...items);
  $("#outbox").dataset.state = state;
  pad().classList.toggle("ahead", waiting.length > 0);
}

// What was tapped and typed, in the pad's own words.
function label() {
  const changed = $$("input", pad()).filter((input) =>
    input.type === "text" ? input.value !== input.defaultValue : input.checked && !input.defaultChecked,
  );
  const name = (input) => input.ariaLabel ?? input.labels[0]?.textContent.trim();
  const words = changed.map((input) => (input.type === "text" ? `${name(input)} ${input.value}` : name(input)));
  return words.join(" · ") || $("#ruling").textContent.trim();
}

// The next deal's pad, as near as it can be known without the server.
function moveOn(entry) {
  if (entry.path || !blank || "hand" in pad().dataset) {
    $$("input, button:not([data-drop])", pad()).forEach((control) => (control.disabled = true));
  } else {
    pad().replaceWith(blank.cloneNode(true));
    const { elements } = pad();
    elements.namedItem("id").value = crypto.getRandomValues(new Uint32Array(4)).join("-");
    elements.namedItem("version").value = Number(new URLSearchParams(entry.body).get("version")) + 1;
    $$("[data-offline]").forEach((button) => (button.textContent = button.dataset.offline));
  }
  delete main.dataset.unsaved;
  savedAt = Date.now();
  draw();
}

async function send(entry) {
  const body = new URLSearchParams(entry.body);
  body.set("csrf_token", pad().elements.namedItem("csrf_token").value);
  const page = await load(pad().dataset.table + entry.path, { method: "POST", body }).catch(() => null);
  if (!page || !$("#pad", page.main)) {
    update(entry.id, { ...entry, waited: true, problem: page && $("[role=alert]", page.main)?.textContent.trim() });
    if (!entry.waited) moveOn(entry);
    return false;
  }
  if (page.ok || !entry.waited) remove(entry.id);
  if (entry.waited && isUnsaved()) {
    if (page.ok) showShared(page); // A refusal waits until the pad is free.
    return page.ok;
  }
  if (!page.ok && entry.waited) returned = entry.id;
  history.replaceState(null, "", page.url);
  show(page, { fresh: page.ok });
  savedAt = page.ok ? Date.now() : 0;
  return page.ok;
}

async function drain() {
  while (box() && !returned && read().length && (await send(read()[0])));
  if (box()) draw();
}

const flush = () => (sending ??= drain().finally(() => (sending = null)));

async function save(action) {
  const body = fields();
  const path = action.slice(new URL(pad().dataset.table, action).href.length);
  const entry = { id: body.get("id"), path, body: String(body), label: label() };
  const ahead = read().filter((other) => other.id !== entry.id);
  if (returned) update(returned, entry);
  else write([...ahead, { ...entry, waited: ahead.length > 0 }]);
  if (!returned && ahead.length) return moveOn(entry);
  returned = null;
  await flush();
}

async function change(action) {
  const page = await load(action, { method: "POST", body: fields($("#change")) });
  if (page.ok) history.replaceState(null, "", page.url);
  if (page.ok) show(page);
  else throw new Error("The change was not made");
}

export const hasWaiting = () => Boolean(box()) && read().length > 0;

export function retry() {
  if (hasWaiting() && !returned && !isBusy()) flush();
}

document.addEventListener("submit", (event) => {
  const [form, button] = [event.target, event.submitter];
  if (!box() || button?.name === "press") return;
  event.preventDefault();
  const action = new URL(button?.getAttribute("formaction") ?? form.getAttribute("action") ?? location.href.split("#")[0], location).href;
  const id = fields(form).get("id");
  if (form !== pad()) enqueue(() => fields($("#change")).get("id") === id && change(action));
  // The second tap of a double tap finds another id, or a pad that has only just been cleared.
  else if (isUnsaved() || Date.now() - savedAt > 500) enqueue(() => fields().get("id") === id && save(action));
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-drop]");
  if (!button) return;
  remove(button.dataset.drop || returned);
  main.dataset.mark = "";
  draw();
});

function shown() {
  if (!box()) return;
  if (!isUnsaved() && !("hand" in pad().dataset) && location.pathname === pad().dataset.table) {
    blank = pad().cloneNode(true);
  }
  draw();
}

main.addEventListener("shown", shown);
if (box()) write(read().map((entry) => ({ ...entry, waited: true })));
shown();
retry();
