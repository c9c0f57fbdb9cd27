// Makes the pad live. The server gets the fields as they were drawn and each tap since, in order,
// and answers with the keys as it read them.
import { $, $$, busy, enqueue, fields, isOffline, isSupported, isUnsaved, load, main, morph, on, pad, setUnsaved, show, unlessNetwork } from "./page.js";

let drawn = null;
let taps = []; // Since the pad was drawn.
let edits = []; // Since the last button, to make again if another phone moves first.
let own = new Set(); // The ids of this phone's changes that the pad's version lacks.
let checking = new AbortController();
let checked = null; // The latest check, to wait for.
let presses = [];
let isReplaying = false;

const isCheckPage = () => pad().getAttribute("method") === "get";
export const isAhead = () => Boolean(pad()?.classList.contains("ahead")); // Of the server: see save.js.
const isTablePage = () => location.pathname === pad()?.dataset.table;

// What is sent: by a check, by any button, and by Save.
export function entry() {
  if (!("taps" in pad().dataset)) return fields();
  const after = [...own].filter((id) => !drawn.getAll("after").includes(id)).map((id) => ["after", id]);
  return new URLSearchParams([...drawn, ...after, ...taps.map((tap) => ["tap", `${tap.on ? "+" : "-"}${tap.name}:${tap.value}`])]);
}

export const follow = (...ids) => ids.forEach((id) => own.add(id));

function startAfresh() {
  checking.abort();
  [drawn, taps, edits, own] = [pad() && fields(), [], [], new Set()];
  switchOff();
}

// Shows a page, and makes on it those taps for which it has a key.
export function showWith(page, again = edits, options = {}) {
  isReplaying = again.length > 0;
  show(page, options);
  isReplaying = false;
  for (const { on: checked, name, value } of again) {
    const input = $$("input", pad() ?? main).find((i) => i.name === name && (i.type === "text" || (i.type !== "hidden" && i.value === value)));
    if (input) Object.assign(input, input.type === "text" ? { value } : { checked }) && tapped(input);
  }
}

function ask(body, press, headers, controller) {
  if (press) body.set("press", press);
  return isCheckPage() ? load(`?${body}`, {}, controller) : load(location.href, { method: "POST", body, headers }, controller);
}

function keepAddress() {
  if (pad() && isCheckPage()) history.replaceState(history.state, "", `?${fields()}`);
}

async function check() {
  checking.abort();
  const page = await ask(entry(), "check", { "Referee-Part": "pad" }, (checking = new AbortController())).catch(unlessNetwork);
  const fresh = page && $("#pad", page.main);
  if (!fresh) return page && show(page);
  morph(pad(), fresh, document.activeElement?.name === taps.at(-1)?.name && document.activeElement);
  [drawn, taps] = [fields(), []];
  if (isTablePage()) setUnsaved("unsaved" in page.main.dataset);
  if (!isUnsaved()) main.toggleAttribute("data-stale", "stale" in page.main.dataset);
  keepAddress();
}

// The inputs that the server will clear go dark at once, so that they are right without a network too.
function clearRivals(input) {
  const { clears, untickingClears } = input.closest("[data-clears], [data-unticking-clears]")?.dataset ?? {};
  const rivals = (clears ?? (input.checked ? "" : untickingClears))?.split(" ") ?? [];
  for (const other of $$("input:not([type=hidden])", pad())) {
    if (!rivals.includes(other.name) && !rivals.includes(`${other.name}:${other.value}`)) continue;
    Object.assign(other, other.type === "text" ? { value: "" } : { checked: false });
  }
}

function tapped(input) {
  clearRivals(input);
  const tap = { name: input.name, value: input.value, on: input.type !== "checkbox" || input.checked, at: performance.now() };
  if (input.type === "text" && taps.at(-1)?.name === tap.name && !presses.length) taps.pop();
  taps.push(tap);
  edits.push(tap);
  setUnsaved(true);
  $("#unruled .alert")?.replaceChildren();
  if ("live" in pad().dataset && !presses.length && !isAhead()) checked = busy(check());
}

// Save waits a moment for the ruling on the last tap, so that a slip is refused on the pad.
export function answered() {
  if (!taps.length || isOffline() || isAhead()) return null;
  return Promise.race([checked, new Promise((resolve) => setTimeout(resolve, taps[0].at + 800 - performance.now()))]);
}

async function press(value) {
  const sent = taps.length;
  let page;
  try {
    page = await ask(entry(), value);
  } finally {
    presses = page?.ok ? presses.slice(1) : [];
  }
  if (!value && page.ok) history.replaceState(history.state, "", page.url);
  showWith(page, taps.slice(sent));
  keepAddress();
}

on(document, "input", (event) => pad()?.contains(event.target) && tapped(event.target));

on(document, "submit", (event) => {
  const button = event.submitter;
  if (button?.name !== "press" || button.lang) return; // Another language needs a whole page.
  event.preventDefault();
  // Until a button is answered the screen is out of date, so only a card or a tile can follow it.
  if (presses.length && (!button.closest("[data-queue]") || presses.includes(button.value))) return;
  if (button.value === "check") return void busy(check());
  send(button.value);
});

// Without a button's value, this is Save.
export function send(value = "") {
  checking.abort();
  presses.push(value);
  enqueue(() => presses[0] === value && press(value));
}

export const isRuled = () => !taps.length && !isAhead(); // The server has read all that is entered.
export const isEdited = () => edits.length > 0;
export const isPressing = () => presses.length > 0;

// Without a network, a table's pad keeps only the keys that can't contradict each other.
function switchOff() {
  if (!$("#unruled")) return;
  const off = isOffline() || isAhead();
  $("#unruled").hidden = !off;
  $("#unruled").classList.toggle("sending", !isOffline());
  const keys = off ? ":is([name=press], [form=change], [data-online] input, input[data-online]):enabled" : "[data-off]";
  for (const control of $$(keys, pad())) control.disabled = control.toggleAttribute("data-off", off);
  // A summary can't follow its keys then, so the keys are shown instead.
  for (const summary of $$("[data-summary]", pad())) {
    const details = summary.closest("details");
    if (summary.classList.toggle("stale", isOffline()) && $(":checked", details)) details.open = true;
  }
}

function askAgain() {
  switchOff();
  if (!isOffline() && taps.length && !presses.length && !isAhead() && "live" in pad().dataset) checked = busy(check());
}

// A pad that was ahead goes on as any other.
export function resume() {
  pad().classList.remove("ahead");
  askAgain();
}

on(main, "network", askAgain);

// The felt takes up the spare room. While an entry grows it keeps its height, so that no key moves.
let measured = null;

function holdFelt() {
  const isGoingOn = isUnsaved() || isAhead() || isReplaying || "hand" in (pad()?.dataset ?? {});
  const layout = pad() && `${pad().dataset.screen} ${innerWidth}`;
  if (isGoingOn && layout === measured) return;
  measured = layout;
  main.removeAttribute("style");
  const felt = $("#pad > .felt");
  if (felt) main.style.setProperty("--felt-size", `${felt.getBoundingClientRect().height}px`);
}

on(window, "resize", holdFelt);

// A screen that lies behind another has a place in the browser's history, so that Back presses its arrow.
function keepHistory() {
  if ($("[data-back]") && !history.state?.behind) history.pushState({ behind: true }, "");
}

let wasBehind = false;
on(window, "popstate", () => {
  if (!wasBehind || history.state?.behind || location.hash) return;
  wasBehind = false;
  if ($("[data-back]")) $("[data-back]").click();
  else history.back();
});

// An entry outlasts a reload, a look at another page and a correction, while it is for the same deal.
const turn = () => pad() && `${pad().dataset.deals} ${pad().dataset.seats} ${main.dataset.etag.split(".")[1]}`;
const openedAt = location.pathname;
let restored = false;

function memory(key, value) {
  try {
    if (value === undefined) return JSON.parse(sessionStorage.getItem(key));
    sessionStorage.setItem(key, JSON.stringify(value));
  } catch {} // The browser allows no storage.
}

on(window, "pagehide", () => {
  memory("page", location.pathname);
  const keep = isUnsaved() && !isAhead();
  if (isTablePage()) memory(location.pathname, keep && { turn: turn(), body: String(entry()) });
});

async function restore() {
  const kept = memory(location.pathname);
  const openedAgain = memory("page") === openedAt && performance.getEntriesByType("navigation")[0]?.type === "navigate";
  if (!kept || openedAgain || kept.turn !== turn()) return;
  const page = await ask(new URLSearchParams(kept.body), "check");
  if (page.ok && kept.turn === turn() && !edits.length) show(page);
}

function shown() {
  startAfresh();
  holdFelt();
  keepHistory();
  wasBehind = Boolean(history.state?.behind);
  if (!restored && isTablePage() && !isAhead()) {
    restored = true;
    enqueue(restore);
  }
}

on(main, "shown", shown);
if (isSupported) shown();
