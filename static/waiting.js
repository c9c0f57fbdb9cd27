// The results that wait on this phone, oldest first, and their list above Save.
import { $, $$, pad } from "./page.js";

const memory = new Map();

export const box = () => pad()?.dataset.outbox;

export function read(name = box()) {
  try {
    return memory.get(name) ?? JSON.parse(localStorage.getItem(`outbox ${name}`) ?? "[]");
  } catch {
    return []; // The browser allows no storage.
  }
}

export function write(entries) {
  try {
    if (entries.length) localStorage.setItem(`outbox ${box()}`, JSON.stringify(entries));
    else localStorage.removeItem(`outbox ${box()}`);
    memory.delete(box());
  } catch {
    memory.set(box(), entries);
  }
}

export const remove = (id) => write(read().filter((entry) => entry.id !== id));
export const update = (id, changes) => write(read().map((entry) => (entry.id === id ? { ...entry, ...changes } : entry)));

// The first release gave each result the version that it hoped for, and not the one that it saw.
export function upgrade() {
  const entries = read();
  entries.forEach((entry, index) => {
    const before = entries[index - 1];
    const follows = !entry.after && before && entry.version === before.version + before.after.length + 1;
    Object.assign(entry, follows ? { version: before.version, after: [...before.after, before.id] } : { after: entry.after ?? [] });
    entry.waited = true;
  });
  write(entries);
}

export function list(entries) {
  const state = JSON.stringify(entries);
  if ($("#outbox").dataset.state === state) return;
  const items = entries.map((entry, index) => {
    const item = $("#waiting").content.cloneNode(true);
    $("li", item).classList.toggle("sending", !entry.waited);
    $("li", item).classList.toggle("refused", Boolean(entry.problem));
    if (entry.problem) $("b", item).textContent = $("b", item).dataset.refused;
    $("span", item).textContent = entries.length > 1 ? `${index + 1}/${entries.length}` : "";
    $("small", item).textContent = [entry.label, entry.problem].filter(Boolean).join(" — ");
    $("button", item).dataset.drop = entry.id;
    return item;
  });
  $("#outbox").replaceChildren(...items.reverse());
  $("#outbox").dataset.state = state;
}

for (const mark of $$("[data-waiting]").filter((mark) => read(mark.dataset.waiting).length)) {
  mark.hidden = false;
  mark.closest("details")?.setAttribute("open", "");
}
