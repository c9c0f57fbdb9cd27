// The results that wait on this phone, oldest first, and their list above Save.
import { $, pad } from "./page.js";

const memory = new Map();
export const box = () => pad()?.dataset.outbox;

export function read() {
  try {
    return memory.get(box()) ?? JSON.parse(localStorage.getItem(`outbox ${box()}`) ?? "[]");
  } catch {
    return [];
  }
}

export function write(entries) {
  try {
    if (entries.length) localStorage.setItem(`outbox ${box()}`, JSON.stringify(entries));
    else localStorage.removeItem(`outbox ${box()}`);
    memory.delete(box());
  } catch {
    memory.set(box(), entries); // The browser allows no storage.
  }
}

export const remove = (id) => write(read().filter((entry) => entry.id !== id));
export const update = (id, changed) => write(read().map((entry) => (entry.id === id ? changed : entry)));

export function list(entries) {
  const state = JSON.stringify(entries);
  if ($("#outbox").dataset.state === state) return;
  const items = entries.map((entry, index) => {
    const item = $("#waiting").content.cloneNode(true);
    $("span", item).textContent = entries.length > 1 ? `${index + 1}/${entries.length}` : "";
    $("small", item).textContent = [entry.label, entry.problem].filter(Boolean).join(" — ");
    $("button", item).dataset.drop = entry.id;
    return item;
  });
  $("#outbox").replaceChildren(...items.reverse());
  $("#outbox").dataset.state = state;
}
