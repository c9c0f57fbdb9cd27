// Save puts the result in the outbox, and frees the pad at once. Until the server has answered,
// the pad is a blank one that is "ahead" of it.
import { add, flush, read } from "./outbox.js";
import { answered, entry, follow, isAhead, isEdited, isPressing, isRuled, resume, send, showWith } from "./pad.js";
import { $, $$, busy, enqueue, fields, isOffline, isSupported, isUnsaved, load, main, on, pad, show, showShared, unlessNetwork } from "./page.js";

let blank = null; // The table's page with nothing entered.
const delivered = new Set();

const hasOutbox = () => Boolean(pad()?.dataset.outbox);
const seats = (page) => $("#pad", page)?.dataset.seats;
const version = (page) => Number($("#pad [name=version]", page).value);
export const inHand = (page) => "hand" in ($("#pad", page)?.dataset ?? {});
const isDisplayed = (element) => !element || (getComputedStyle(element).display !== "none" && isDisplayed(element.parentElement));
const entered = (root) => $$("input:not([type=hidden])", root).filter((input) => input.value && (input.type === "text" || input.checked) && isDisplayed(input));

// An input as a screen reader names it, or as `data-says` rewords that.
function spoken(input) {
  const label = input.labels[0]?.cloneNode(true);
  for (const unspoken of label ? $$("[aria-hidden], small", label) : []) unspoken.remove();
  const name = input.getAttribute("aria-label") ?? label?.textContent.trim();
  const words = input.type === "text" ? `${name} ${input.value}` : name;
  return (input.closest("[data-says]")?.dataset.says ?? "%s").replace("%s", () => words);
}

const words = () => (isRuled() && pad().dataset.words) || entered(pad()).map(spoken).filter(Boolean).join(" · ");

// Without a ruling, a pad knows only which of its parts can't be left empty.
function slip() {
  if (isRuled() && !(isOffline() && pad().dataset.problem)) return pad().dataset.problem;
  const isExcused = (part) => !isDisplayed(part) || (part.dataset.unless && $(part.dataset.unless, pad()));
  const empty = $$("[data-needs]", pad()).find((part) => !isExcused(part) && !entered(part).length);
  return empty?.dataset.needs ?? (isRuled() ? pad().dataset.problem : "");
}

function tapsBetween(before, after) {
  const added = [...after].filter(([name, value]) => value && !before.getAll(name).includes(value));
  return added.map(([name, value]) => ({ name, value, on: true }));
}

// The next deal's pad, as near as it can be known without the server.
function goAhead(felt) {
  const [page, lit, isTablePage] = [(blank ?? main).cloneNode(true), fields(), location.pathname === pad().dataset.table];
  const after = [...entry().getAll("after"), ...read().map(({ id }) => id)];
  const sameSeats = seats(page) === seats(main);
  const entryBehind = sameSeats && "aside" in pad().dataset ? tapsBetween(fields($("#pad", page)), lit) : [];
  if (felt) $("#pad > .felt", page).replaceWith(felt.cloneNode(true));
  for (const part of $$("[data-shared]", main)) $(`#${part.getAttribute("id")}`, page)?.replaceWith(part);
  for (const input of sameSeats ? $$("[data-keep] input, input[data-keep]", page) : []) {
    if (input.type === "text") input.value = lit.get(input.name) ?? input.value;
    else if (isTablePage) input.checked = lit.getAll(input.name).includes(input.value);
  }
  for (const name of sameSeats ? ["version", "revision"] : []) $(`#pad [name=${name}]`, page).value = lit.get(name) ?? 0;
  for (const button of $$("[data-offline]", page)) button.textContent = button.dataset.offline;
  if (!blank) $$("#pad input, #pad button", page).forEach((control) => (control.disabled = true));
  $("#outbox", page).removeAttribute("data-state");
  $("#pad", page).classList.add("ahead");
  $("#pad", page).inert = false;
  page.removeAttribute("data-unsaved");
  history.replaceState(history.state, "", pad().dataset.table);
  showWith({ main: page }, entryBehind, { fresh: true });
  follow(...after);
}

// The server's own pad takes the place of the one that was ahead, with what has been tapped on that.
export function catchUp(page) {
  const own = () => entry().getAll("after").filter((id) => delivered.has(id)).length;
  if (!isUnsaved()) show(page);
  else if (isAhead() && seats(main) === seats(page.main) && !inHand(page.main) && version(page.main) === version(main) + own()) showWith(page);
  else {
    showShared(page); // The pad stays with the table as its user saw it.
    if (isAhead()) resume();
  }
}

async function save() {
  const saving = pad();
  saving.inert = true;
  await answered();
  saving.inert = false;
  const missing = slip();
  if (saving !== pad()) return;
  if (missing && isRuled() && !isOffline()) return send(); // The answer says what is wrong.
  if (missing) return void ($("#unruled .alert").textContent = missing);
  if (isAhead() && !isEdited()) return;
  const [body, { table }] = [entry(), pad().dataset];
  body.set("id", crypto.getRandomValues(new Uint32Array(4)).join("-"));
  const path = location.pathname.slice(table.length) + location.search;
  const after = [...new Set([...body.getAll("after"), ...read().map(({ id }) => id)])]; // Some may be older than this page.
  saving.inert = true;
  await add({ id: body.get("id"), after, table, path, body: String(body), label: [path && $("h1 small").textContent, words()].filter(Boolean).join(": ") });
  goAhead();
  await Promise.race([flush(), new Promise((resolve) => setTimeout(resolve, 1000))]);
}

// Undo and the like are not worth keeping: they mean the sheet as it is at that moment.
async function change(button, body) {
  const page = await load(button.getAttribute("formaction") ?? button.form.action, { method: "POST", body });
  if (page.ok && "settles" in button.dataset && isUnsaved() && !$(".flash", page.main)) {
    follow(body.get("id"));
    return showShared(page);
  }
  history.replaceState(history.state, "", page.ok ? page.url : location.href);
  show(page);
  if (!$("#held") || $(".flash")) scrollTo(0, 0);
}

on(document, "submit", (event) => {
  const { target: form, submitter: button } = event;
  if (!hasOutbox() || button?.name === "press") return;
  event.preventDefault();
  if (isPressing()) return; // The screen that was tapped is out of date.
  if (form === pad()) return void busy(save());
  const body = fields(form);
  enqueue(() => fields($("#change")).get("id") === body.get("id") && change(button, body));
});

on(document, "click", (event) => event.target.closest("[data-by-result]") && goAhead($("#pad > .felt"))); // It shows the bets so far.

on(main, "delivered", ({ detail: { id, page } }) => {
  delivered.add(id);
  follow(id);
  if (!hasOutbox() || location.pathname !== pad().dataset.table) return;
  if (read().length || isPressing()) showShared(page);
  else catchUp(page);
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

// A hand can't be followed without the server, but its result can be entered.
function shown() {
  if (!hasOutbox()) return;
  if (!isAhead()) busy(keepBlank());
  const isFollowed = location.pathname === pad().dataset.table && (inHand(main) || !$("[data-offline]"));
  $("[data-by-result]").hidden = !(blank && isFollowed && !isAhead());
}

on(main, "shown", shown);
on(main, "network", shown);
if (isSupported) shown();
