// Results wait in the phone's storage, in a queue for each table, until the server says that it has
// them. Each is complete in itself: its `id` makes it safe to send again, its `version` says whose
// names were tapped, and `after` has the ids of this phone's changes that that version lacks.
import { $, $$, isSupported, load, main, on, unlessNetwork } from "./page.js";

const PREFIX = "outbox ";
const memory = new Map(); // For a browser that allows no storage.
const copy = window.outboxCopy; // Only the pocket edition has one.
let token = null;
let sending = null;

export function read(box = main.dataset.outbox) {
  try {
    return memory.get(box) ?? JSON.parse(localStorage.getItem(PREFIX + box) ?? "[]");
  } catch {
    return [];
  }
}

function write(box, entries) {
  try {
    if (entries.length) localStorage.setItem(PREFIX + box, JSON.stringify(entries));
    else localStorage.removeItem(PREFIX + box);
    memory.delete(box);
  } catch {
    memory.set(box, entries);
  }
  draw();
}

function remove(box, id) {
  write(box, read(box).filter((entry) => entry.id !== id));
  copy?.remove(id);
}

const append = (box, entry) => read(box).some(({ id }) => id === entry.id) || write(box, [...read(box), entry]);
const update = (box, id, changes) => write(box, read(box).map((entry) => (entry.id === id ? { ...entry, ...changes } : entry)));

export async function add(entry, box = main.dataset.outbox) {
  const problem = await copy?.add(box, entry);
  append(box, { ...entry, problem, waited: Boolean(problem) || read(box).length > 0 });
}

// A table's pages look after its own results. The home page and an error page look after all.
function boxes() {
  if (main.dataset.outbox) return [main.dataset.outbox];
  try {
    return $(".home, .error") ? Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length)) : [];
  } catch {
    return [];
  }
}

// Of the first release's results, and of an answer to a question that is no longer asked, only the words are sent.
function bodyOf(entry) {
  const stored = new URLSearchParams(entry.body);
  const isUnread = entry.unread || !(entry.table || stored.has("v")) || stored.has("instead_of");
  const body = isUnread ? new URLSearchParams({ id: entry.id, unread: "y" }) : stored;
  body.delete("after");
  for (const id of entry.after ?? []) body.append("after", id);
  body.set("words", (entry.label ?? "").slice(0, 500));
  body.set("csrf_token", token ?? $("[name=csrf_token]")?.value ?? stored.get("csrf_token"));
  if (entry.waited || !entry.table) body.set("waited", "y");
  return body;
}

// Says whether the next one can follow.
async function deliver(box, entry) {
  const table = (box === main.dataset.outbox && main.dataset.table) || entry.table;
  if (!table) return false;
  const body = bodyOf(entry);
  const request = { method: "POST", body, headers: { "Referee-Result": entry.id } };
  const page = await load(table + (body.has("unread") ? "" : entry.path), request).catch(unlessNetwork);
  if (page?.main.dataset.has === entry.id) {
    remove(box, entry.id);
    main.dispatchEvent(new CustomEvent("delivered", { detail: { id: entry.id, page } }));
    return true;
  }
  if (page?.status === 400) token = $("[name=csrf_token]", page.main)?.value;
  const problem = page && $("#ruling [role=alert], .felt[role=alert]", page.main)?.textContent.trim();
  const failures = (entry.failures ?? 0) + ([413, 422, 500].includes(page?.status) ? 1 : 0);
  update(box, entry.id, { waited: true, problem, failures, unread: failures > 2 });
  return false;
}

async function drain() {
  for (const box of boxes()) {
    while (read(box).length && (await deliver(box, read(box)[0])));
  }
}

export const isSending = () => Boolean(sending);
export const flush = () => (sending ??= drain().finally(() => (sending = null)));

function item(box, entry, place, problem) {
  const li = $("li", $("#waiting").content.cloneNode(true));
  li.classList.toggle("sending", !entry.waited);
  li.classList.toggle("refused", Boolean(problem));
  if (problem) $("b", li).textContent = $("b", li).dataset.refused;
  $("span", li).textContent = place;
  $("small", li).textContent = entry.label;
  $("button", li).addEventListener("click", () => remove(box, entry.id));
  return li;
}

// Newest first. What stops the oldest stops them all, and is said above them.
function items(box) {
  const entries = read(box);
  const problem = entries[0]?.problem;
  const place = (index) => (entries.length > 1 ? `${index + 1}/${entries.length}` : "");
  const cause = problem ? [Object.assign(document.createElement("li"), { className: "cause", textContent: `${problem} ${$("#outbox").dataset.kept}` })] : [];
  return [...cause, ...entries.map((entry, index) => item(box, entry, place(index), problem)).reverse()];
}

function draw() {
  const [list, state] = [$("#outbox"), JSON.stringify(boxes().map((box) => read(box)))];
  if (!list || list.dataset.state === state) return;
  list.dataset.state = state;
  list.replaceChildren(...boxes().flatMap(items));
  for (const mark of $$("[data-waiting]")) mark.hidden = !read(mark.dataset.waiting).length;
}

on(main, "shown", draw);
on(window, "storage", draw);
if (isSupported) {
  draw();
  flush();
  copy?.all().then((all) => all.forEach(({ box, entry }) => append(box, { ...entry, waited: true })));
  setInterval(flush, 1000);
}
