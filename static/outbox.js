// Save puts the result on a list that is kept on the phone, and frees the pad at once. A result is
// complete in itself: its `id` makes it safe to send again, its `version` says whose names were
// tapped, and `after` has the ids of this phone's earlier results that that version lacks.
// Until the server has answered, the pad is a blank one that is "ahead" of it.
import { entry as entered, isAhead, isIncomplete, isPressing, resume, send, showWith } from "./pad.js";
import { $, $$, busy, enqueue, fields, isSupported, isUnsaved, load, main, on, pad, show, showShared, unlessNetwork } from "./page.js";
import { box, list, read, remove, update, upgrade, write } from "./waiting.js";

let blank = null; // The table's page with nothing entered.
let returned = null; // A result that is back on the pad with a question: its `id`, and the `pad`'s.
let sending = null;

const field = (name) => $(`[name=${name}]`, pad());
const seats = (page) => $("#pad", page)?.dataset.seats;

function draw() {
  const asked = returned && $("#ruling [data-drop]"); // The question has its own way to drop it.
  list(read().filter((entry) => !asked || entry.id !== returned.id));
  pad().toggleAttribute("data-returned", Boolean(returned));
}

// As a screen reader says it: a shortened name stands beside its whole form.
function textOf(element) {
  const copy = element.cloneNode(true);
  for (const unspoken of $$("[aria-hidden]", copy)) unspoken.remove();
  return copy.textContent.trim();
}

// What was tapped and typed, in the pad's own words.
function label() {
  const isText = (input) => input.type === "text";
  const atFirst = (input) => $$("input", blank ?? main).find((i) => i.name === input.name && (isText(i) || i.value === input.value));
  const changed = $$("input:not([type=hidden])", pad()).filter((input) =>
    isText(input)
      ? input.value && (input.value !== atFirst(input)?.defaultValue || input.closest("[data-keep]"))
      : input.checked && !atFirst(input)?.defaultChecked,
  );
  const name = (input) => input.getAttribute("aria-label") ?? (input.labels[0] && textOf(input.labels[0]));
  const words = changed.map((input) => (isText(input) ? `${name(input)} ${input.value}` : name(input)));
  return words.join(" · ") || textOf($("#ruling")) || $("h1").textContent.trim();
}

// The next deal's pad, as near as it can be known without the server.
function moveOn(saved, body) {
  const page = (blank ?? main).cloneNode(true);
  const sameSeats = seats(page) === seats(main);
  const entryBehind = sameSeats && "aside" in pad().dataset ? tapsBetween(fields($("#pad", page)), body) : [];
  const set = (name, value) => ($(`#pad [name=${name}]`, page).value = value);
  for (const part of $$("[data-shared]", main)) $(`#${part.getAttribute("id")}`, page)?.replaceWith(part);
  for (const input of sameSeats ? $$("[data-keep] input, input[data-keep]", page) : []) {
    if (input.type === "text") input.value = body.get(input.name) ?? input.value;
    else if (!saved.path) input.checked = body.getAll(input.name).includes(input.value);
  }
  for (const button of $$("[data-offline]", page)) button.textContent = button.dataset.offline;
  if (!blank) $$("#pad input, #pad button", page).forEach((control) => (control.disabled = true));
  set("id", crypto.getRandomValues(new Uint32Array(4)).join("-"));
  if (sameSeats) set("version", saved.version);
  $("#ruling", page).replaceChildren();
  $("#pad", page).classList.add("ahead");
  page.removeAttribute("data-unsaved");
  for (const id of new Set([...saved.after, ...read().map((entry) => entry.id)])) {
    $("#pad", page).append(Object.assign(document.createElement("input"), { type: "hidden", name: "after", value: id }));
  }
  history.replaceState(history.state, "", pad().dataset.table);
  showWith({ main: page }, entryBehind, { fresh: true });
}

function tapsBetween(before, after) {
  const added = [...after].filter(([name, value]) => value && !before.getAll(name).includes(value));
  return added.map(([name, value]) => ({ name, value, on: true }));
}

// The server's own pad takes the place of the one that was ahead, with what has been tapped on that.
export function catchUp(page) {
  if (!isUnsaved()) show(page);
  else if (isAhead() && seats(main) === seats(page.main) && version(page.main) === version(main) + fields().getAll("after").length) showWith(page);
  else {
    showShared(page);
    stopWaiting();
  }
}

// The pad stays with the table as its user saw it, and asks the server again.
function stopWaiting() {
  if (!isAhead()) return;
  pad().classList.remove("ahead");
  resume();
}

const version = (page) => Number($("#pad [name=version]", page).value);

// Says whether the next one can follow.
async function deliver(entry) {
  const body = new URLSearchParams(entry.body);
  body.set("version", entry.version);
  body.set("csrf_token", field("csrf_token").value);
  body.delete("after");
  for (const id of entry.after) body.append("after", id);
  body.set(entry.waited ? "waited" : "listed", "y");
  const page = await load(pad().dataset.table + entry.path, { method: "POST", body }).catch(unlessNetwork);
  if (!box() || !read().some(({ id }) => id === entry.id)) return Boolean(box());
  if (page?.ok) {
    remove(entry.id);
    if (read().length) showShared(page);
    else catchUp(page);
    return true;
  }
  const alert = page && $("#ruling [role=alert], .felt[role=alert]", page.main);
  const isQuestion = page && page.status < 500 && $("#pad", page.main);
  const isFree = !isUnsaved() && !isPressing();
  update(entry.id, { waited: true, problem: (alert && ($("b", alert) ?? alert).textContent.trim()) || "" });
  if (isQuestion && isFree) {
    returned = { id: entry.id, pad: $("#pad [name=id]", page.main).value };
    if (page.status !== 409 && !entry.waited && read().length === 1) remove(entry.id); // It is only a slip.
    history.replaceState(history.state, "", page.url);
    show(page, { fresh: true });
  } else if (isQuestion) stopWaiting();
  return false;
}

async function drain() {
  while (box() && !returned && read().length && (await deliver(read()[0])));
  if (box()) draw();
}

export const isSending = () => Boolean(sending);
export const flush = () => (sending ??= drain().finally(() => (sending = null)));

function save(button) {
  const [body, lit] = [entered(), fields()];
  if (button?.name) body.set(button.name, button.value);
  const path = location.pathname.slice(pad().dataset.table.length) + location.search;
  const others = read().filter((other) => other.id !== returned?.id);
  const saved = { id: body.get("id"), version: Number(body.get("version")), after: body.getAll("after"), path, body: String(body), label: label() };
  if (returned) write([saved, ...others.map((other) => ({ ...other, after: [...other.after, saved.id] }))]);
  else write([...others, { ...saved, waited: others.length > 0 }]);
  returned = null;
  moveOn(saved, lit);
  busy(Promise.race([flush(), new Promise((resolve) => setTimeout(resolve, 1000))]));
}

// Undo and the like are not worth keeping: they mean the sheet as it is at that moment.
async function change(action, body) {
  const page = await load(action, { method: "POST", body });
  history.replaceState(history.state, "", page.ok ? page.url : location.href);
  show(page);
}

on(document, "submit", (event) => {
  const { target: form, submitter: button } = event;
  if (!box() || button?.name === "press") return;
  event.preventDefault();
  if (isPressing()) return; // The screen that was tapped is out of date.
  if (form !== pad()) {
    const body = fields(form);
    enqueue(() => fields($("#change")).get("id") === body.get("id") && change(button.getAttribute("formaction") ?? form.action, body));
  } else if (button?.name || !isIncomplete()) save(button);
  else if (!isAhead()) send(); // The answer says what is missing.
});

on(document, "click", (event) => {
  const theirs = event.target.closest("[data-stands-for]")?.dataset.standsFor;
  if (theirs && returned) write(read().map((entry) => (entry.id === returned.id ? entry : { ...entry, after: [...entry.after, theirs] })));
  const button = event.target.closest("[data-drop]");
  if (!button) return;
  const id = button.dataset.drop || returned?.id;
  remove(id);
  if (id === returned?.id) {
    returned = null;
    event.preventDefault();
    enqueue(async () => {
      const page = await load(pad().dataset.table);
      history.replaceState(history.state, "", page.url);
      show(page, { fresh: true });
    });
  }
  main.dataset.stale = "";
  draw();
});

async function keepBlank() {
  const isBlank = !isUnsaved() && "reusable" in pad().dataset && location.pathname === pad().dataset.table;
  if (isBlank) {
    blank = main.cloneNode(true);
    for (const control of $$("[data-off]", blank)) control.disabled = control.toggleAttribute("data-off", false);
  } else if (seats(main) !== (blank && seats(blank))) {
    const page = await load(`${pad().dataset.table}?blank`).catch(unlessNetwork);
    if (page?.ok) blank = page.main;
  }
}

function shown() {
  if (!box()) return;
  if (returned?.pad !== field("id").value) returned = null;
  if (!isAhead()) busy(keepBlank());
  draw();
}

on(main, "shown", shown);
on(main, "network", shown);
on(main, "checked", () => box() && draw());
if (isSupported && box()) {
  upgrade();
  shown();
  flush();
}
