// A result is kept on the phone from Save until the server has answered. Its `id` makes it safe to
// send again, so it is sent until there is an answer. It has `waited` once a try has failed.
import { $, $$, enqueue, fields, isBusy, isUnsaved, load, main, pad, show, showShared } from "./page.js";
import { entry as entered, isPressing, startAfresh } from "./pad.js";
import { box, list, read, remove, update, write } from "./waiting.js";

let blank = null; // The pad before anything was entered, for the next deal while there is no network.
let returned = null; // An entry that waited and was refused: its `id`, and that of the `pad` it is on.
let sending = null;
let clearedAt = 0;

const field = (name) => pad().elements.namedItem(name);

function draw() {
  const waiting = read().filter((entry) => entry.waited && entry.id !== returned?.id);
  list(waiting);
  pad().toggleAttribute("data-returned", Boolean(returned));
  pad().classList.toggle("ahead", waiting.length > 0 && !returned);
}

// What was tapped and typed, in the pad's own words.
function label() {
  const before = (input) => $$("input", blank ?? pad()).find((i) => i.name === input.name && (i.type === "text" || i.value === input.value));
  const entered = $$("input", pad()).filter((input) =>
    input.type === "text"
      ? input.value !== before(input)?.value || input.closest("[data-keep]")
      : input.checked && !before(input)?.checked,
  );
  const name = (input) => input.ariaLabel ?? input.labels[0]?.textContent.trim();
  const words = entered.map((input) => (input.type === "text" ? `${name(input)} ${input.value}` : name(input)));
  return words.join(" · ") || $("#ruling").textContent.trim();
}

// The next deal's pad, as near as it can be known without the server.
function moveOn(entry) {
  const old = pad();
  if (entry.path || blank?.dataset.seats !== old.dataset.seats) {
    $$("input, button:not([data-drop])", old).forEach((control) => (control.disabled = true));
  } else {
    old.replaceWith(blank.cloneNode(true));
    $$("[data-shared]", old).forEach((part) => $(`#${part.getAttribute("id")}`)?.replaceWith(part));
    $$("[data-keep] input", old).forEach((input) => (field(input.name).value = input.value));
    $$("[data-offline]").forEach((button) => (button.textContent = button.dataset.offline));
    field("id").value = crypto.getRandomValues(new Uint32Array(4)).join("-");
    field("version").value = entry.version + 1;
  }
  startAfresh();
  $("#ruling").replaceChildren();
  delete main.dataset.unsaved;
  clearedAt = Date.now();
  draw();
}

// Says whether the entry is saved.
async function send(entry) {
  const body = new URLSearchParams(entry.body);
  body.set("version", entry.version);
  body.set("csrf_token", field("csrf_token").value);
  const page = await load(pad().dataset.table + entry.path, { method: "POST", body }).catch(() => null);
  if (!page || !$("#pad", page.main)) {
    const problem = page && $("[role=alert]", page.main)?.textContent.trim();
    update(entry.id, { ...entry, waited: true, problem });
    if (!entry.waited) moveOn(entry);
    return false;
  }
  if (page.ok || !entry.waited) remove(entry.id);
  if (entry.waited && isUnsaved()) {
    if (page.ok) showShared(page); // A refusal waits until the pad is free.
    return page.ok;
  }
  if (!page.ok && entry.waited) returned = { id: entry.id, pad: $("[name=id]", page.main).value };
  history.replaceState(history.state, "", page.url);
  show(page, { fresh: page.ok });
  clearedAt = page.ok ? Date.now() : 0;
  return page.ok;
}

async function drain() {
  while (box() && !returned && read().length && (await send(read()[0])));
  if (box()) draw();
}

const flush = () => (sending ??= drain().finally(() => (sending = null)));

async function save(button) {
  const body = entered();
  startAfresh();
  if (button?.name) body.set(button.name, button.value);
  const path = location.pathname.slice(pad().dataset.table.length) + location.search;
  const entry = { id: body.get("id"), version: Number(body.get("version")), path, body: String(body), label: label() };
  const others = read().filter((other) => ![entry.id, returned?.id].includes(other.id));
  if (returned) {
    // Those behind it follow it, unless another keeper has saved further deals to ask about.
    const follows = entry.version <= read()[0]?.version + 1;
    write([entry, ...others.map((other, i) => (follows ? { ...other, version: entry.version + 1 + i } : other))]);
    returned = null;
  } else {
    write([...others, { ...entry, waited: others.length > 0 }]);
    if (others.length) return moveOn(entry);
  }
  await flush();
}

// Undo and the like are not worth keeping: they mean the sheet as it is at that moment.
async function change(action) {
  const page = await load(action, { method: "POST", body: fields($("#change")) });
  if (!page.ok) throw new Error("The change was not made");
  history.replaceState(history.state, "", page.url);
  show(page);
}

export const hasWaiting = () => Boolean(box()) && read().length > 0;

export function retry() {
  if (hasWaiting() && !returned && !isBusy()) flush();
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (!box() || button?.name === "press") return;
  event.preventDefault();
  if (isPressing()) return; // The screen that was tapped is out of date.
  // The second tap of a double tap finds another id, or a pad that has only just been cleared.
  const id = fields(form).get("id");
  const once = (selector, task) => enqueue(() => fields($(selector)).get("id") === id && task());
  if (form !== pad()) once("#change", () => change(button.getAttribute("formaction") ?? form.action));
  else if (isUnsaved() || Date.now() - clearedAt > 500) once("#pad", () => save(button));
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-drop]");
  if (!button) return;
  remove(button.dataset.drop || returned?.id);
  main.dataset.etag = ""; // The next poll brings the pad as the server has it.
  draw();
});

function shown() {
  if (!box()) return;
  if (returned?.pad !== field("id").value) returned = null;
  if (!isUnsaved() && "reusable" in pad().dataset && location.pathname === pad().dataset.table) {
    blank = pad().cloneNode(true);
    $$("[data-off]", blank).forEach((control) => (control.disabled = false));
  }
  draw();
}

main.addEventListener("shown", shown);
main.addEventListener("checked", () => box() && draw());
if (box()) write(read().map((entry) => ({ ...entry, waited: true })));
shown();
retry();
