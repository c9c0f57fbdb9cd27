// Fetches the server's HTML and brings the page into line with it.

export const $ = (selector, root = document) => root.querySelector(selector);
export const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];
export const main = $("main");
export const pad = () => $("#pad");

// A browser that lacks these gets the plain forms.
export const isSupported = "submitter" in (window.SubmitEvent?.prototype ?? {}) && CSS.supports("selector(:has(a))");
export const on = (target, type, listener, capture) => isSupported && target.addEventListener(type, listener, capture);
document.documentElement.classList.toggle("live-pad", isSupported);

export class NoAnswer extends Error {}
class Cancelled extends Error {}

// A request that failed has been dealt with. Any other error is a fault of ours, and is reported.
export function unlessNetwork(error) {
  if (!(error instanceof NoAnswer || error instanceof Cancelled)) throw error;
}

// Unlike FormData, this keeps the inputs that are switched off while there is no network.
export function fields(form = pad()) {
  const sent = (input) => input.name && (input.checked || !["radio", "checkbox"].includes(input.type));
  return new URLSearchParams($$("input", form).filter(sent).map((input) => [input.name, input.value]));
}

// The page holds something that its user has entered, and that is nowhere else.
export const isUnsaved = () => "unsaved" in main.dataset;
export const setUnsaved = (unsaved) => main.toggleAttribute("data-unsaved", unsaved);

let offline = false;
export const isOffline = () => offline;

function setOffline(now) {
  if (offline === now) return;
  offline = now;
  $("#offline").hidden = !now || Boolean($("#unruled"));
  main.dispatchEvent(new Event("network"));
}

let pending = 0;
let queue = Promise.resolve();

export const isBusy = () => pending > 0;

export async function busy(work) {
  main.ariaBusy = String(++pending > 0);
  try {
    await work.catch(unlessNetwork);
  } catch (error) {
    reportError(error);
  } finally {
    main.ariaBusy = String(--pending > 0);
  }
}

// Buttons are sent one at a time and in order.
export const enqueue = (task) => (queue = busy(queue.then(task)));

// Gives nothing for a 304, and throws NoAnswer unless the answer is one of our pages in time.
export async function load(url, options = {}, controller = new AbortController()) {
  let late = false; // WebKit's error is the same for a timeout as for a cancelled request.
  const timer = setTimeout(() => (late = true) && controller.abort(), $("#pocket") ? 60000 : 8000); // Python may have to start.
  let response, text;
  try {
    response = await fetch(url, { cache: "no-store", signal: controller.signal, ...options });
    text = await response.text();
  } catch {} // Whatever fails here is the network.
  clearTimeout(timer);
  if (controller.signal.aborted && !late) throw new Cancelled();
  const page = text && $("main#referee", new DOMParser().parseFromString(text, "text/html"));
  setOffline(!page && response?.status !== 304);
  if (offline) throw new NoAnswer();
  return page ? { main: page, ok: response.ok, status: response.status, url: response.url } : null;
}

const kind = (node) => [node.nodeName, ...["id", "name", "type"].map((name) => node.getAttribute?.(name))].join();

// Makes `old` like `fresh` in place, so that the focus, a caret and a finger on a key all stay.
// What is marked `data-own` belongs to a script, and `typing` keeps its text.
export function morph(old, fresh, typing) {
  if (!old.attributes) return void (old.data = fresh.data);
  if (old.hasAttribute("data-own")) return;
  for (const name of old.getAttributeNames()) if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  if (old.type === "text" && old !== typing) old.value = fresh.value;
  if (old.nodeName === "INPUT") old.checked = fresh.defaultChecked;
  morphChildren(old, fresh, typing);
}

function morphChildren(old, fresh, typing) {
  const wanted = [...fresh.childNodes];
  let here = old.firstChild;
  const skip = () => ([here] = [here.nextSibling, here.remove()]);
  wanted.forEach((node, index) => {
    const isWanted = () => wanted.some((later, at) => at >= index && kind(later) === kind(here));
    while (here && kind(here) !== kind(node) && (!here.attributes || !isWanted())) skip();
    if (!here || kind(here) !== kind(node)) return old.insertBefore(node, here);
    morph(here, node, typing);
    here = here.nextSibling;
  });
  while (here) skip();
}

export function show(page, { fresh = false } = {}) {
  const same = !fresh && pad()?.dataset.screen === $("#pad", page.main)?.dataset.screen;
  for (const name of Object.keys(main.dataset)) delete main.dataset[name];
  Object.assign(main.dataset, page.main.dataset);
  if (same) morphChildren(main, page.main);
  else {
    main.replaceChildren(...page.main.childNodes);
    scrollTo(0, 0);
    $("h1", main)?.focus({ preventScroll: true });
  }
  main.dispatchEvent(new Event("shown"));
}

// Everything but what the user is entering.
export function showShared(page) {
  for (const part of $$("[data-shared]", main)) {
    const fresh = $(`#${part.getAttribute("id")}`, page.main);
    if (fresh) morph(part, fresh);
  }
  main.dataset.etag = page.main.dataset.etag;
  delete main.dataset.stale;
  localTimes();
}

function localTimes() {
  const style = { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" };
  for (const time of $$("time")) {
    const [moment, language] = [new Date(time.dateTime), `${document.documentElement.lang}-u-ca-gregory-nu-latn`]; // As the server writes them.
    time.textContent = moment.toLocaleString(language, "day" in time.dataset ? { dateStyle: "medium" } : style);
  }
  ruleOffDays();
}

// The sheet has a rule wherever a day could end. Those at which the reader's day does are shown.
function ruleOffDays() {
  const rules = $$(".sheet .day");
  const days = rules.map((rule) => rule.textContent);
  const isOneDay = new Set(days).size === 1;
  rules.forEach((rule, index) => (rule.hidden = isOneDay || days[index] === days[index - 1]));
}

main.addEventListener("shown", localTimes);
on(window, "offline", () => setOffline(true));
localTimes();
