// Fetches the server's HTML and swaps it in.

export const $ = (selector, root = document) => root.querySelector(selector);
export const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];
export const main = $("main");
export const pad = () => $("#pad");
export const fields = (form = pad()) => new URLSearchParams(new FormData(form));

// The page holds something that its user has entered, and that is nowhere else.
export const isUnsaved = () => "unsaved" in main.dataset;
export const markUnsaved = () => (main.dataset.unsaved = "");

let offline = false;
export const isOffline = () => offline;

let pending = 0;
let queue = Promise.resolve();
export const isBusy = () => pending > 0;

export async function busy(work) {
  main.ariaBusy = String(++pending > 0);
  try {
    await work;
  } catch (error) {
    if (error.name !== "AbortError") $("#offline")?.removeAttribute("hidden");
  } finally {
    main.ariaBusy = String(--pending > 0);
  }
}

// Taps are sent one at a time and in order, each from the page that the last one left.
export const enqueue = (task) => (queue = busy(queue.then(task)));

// Gives nothing for a 304, and throws unless the answer is one of our pages.
export async function load(url, options = {}, controller = new AbortController()) {
  const timer = setTimeout(() => controller.abort(new Error("No answer")), 8000);
  try {
    const response = await fetch(url, { cache: "no-store", signal: controller.signal, ...options });
    offline = false;
    if (response.status === 304) return null;
    const page = $("main", new DOMParser().parseFromString(await response.text(), "text/html"));
    if (!page) throw new Error(`The server answered ${response.status}`);
    $$("noscript", page).forEach((element) => element.remove());
    return { main: page, ok: response.ok, status: response.status, url: response.url };
  } catch (error) {
    offline ||= error.name !== "AbortError";
    throw error;
  } finally {
    clearTimeout(timer);
  }
}

export function show(page, { fresh = false } = {}) {
  const same = !fresh && pad()?.dataset.screen === $("#pad", page.main)?.dataset.screen;
  const open = $$("details", main).map((details) => details.open);
  const focused = document.activeElement;
  main.replaceChildren(...page.main.childNodes);
  delete main.dataset.unsaved;
  delete main.dataset.etag;
  Object.assign(main.dataset, page.main.dataset);
  if (same) {
    $$("details", main).forEach((details, index) => (details.open ||= open[index]));
    twin(focused)?.focus({ preventScroll: true });
  } else {
    scrollTo(0, 0);
    $("h1", main)?.focus({ preventScroll: true });
  }
  main.dispatchEvent(new Event("shown"));
}

// Everything but what the user is entering.
export function showShared(page) {
  for (const part of $$("[data-shared]", main)) part.replaceWith($(`#${part.id}`, page.main) ?? part);
  main.dataset.etag = page.main.dataset.etag;
}

// The control that has taken the place of one from before a swap.
export function twin(old) {
  const typed = old.type === "text";
  const same = (control) => control.name === old.name && (typed || control.value === old.value);
  return old.name ? $$("[name]", main).find(same) : null;
}

function localTimes() {
  const style = { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" };
  for (const time of $$("time")) {
    const [moment, language] = [new Date(time.dateTime), document.documentElement.lang];
    time.textContent = moment.toLocaleString(language, "day" in time.dataset ? { dateStyle: "medium" } : style);
  }
}

main.addEventListener("shown", localTimes);
localTimes();
