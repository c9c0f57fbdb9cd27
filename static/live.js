// Asks once a second whether the table has changed, and keeps the screen awake meanwhile.
import { hasWaiting, retry } from "./outbox.js";
import { $, $$, isBusy, isOffline, isUnsaved, load, main, pad, show, showShared, twin } from "./page.js";

const version = (page) => page.dataset.etag.split(".")[0];
const inHand = (page) => "hand" in ($("#pad", page)?.dataset ?? {});

async function poll() {
  const { etag } = main.dataset;
  const page = await load(location.href, { headers: { "If-None-Match": `"${etag}"` } });
  if (!page || isBusy() || hasWaiting() || etag !== main.dataset.etag) return;
  if (!page.ok) {
    if (page.status === 404 && !isUnsaved()) show(page); // The link was replaced, or the table deleted.
  } else if (!isUnsaved()) show(page);
  else if (inHand(main) && inHand(page.main) && version(main) === version(page.main)) follow(page);
  else showShared(page);
}

// Another phone has moved in the same hand. What was tapped or typed here goes onto its new pad.
function follow(page) {
  const edited = $$("input", pad()).filter(
    (input) => input.value !== input.defaultValue || input.checked !== input.defaultChecked,
  );
  show(page);
  for (const old of edited.filter(twin)) {
    Object.assign(twin(old), { value: old.value, checked: old.checked });
    twin(old).dispatchEvent(new Event("input", { bubbles: true }));
  }
}

async function tick() {
  if (hasWaiting()) retry();
  else if (!document.hidden && !isBusy()) await poll().catch(() => {});
  if ("etag" in main.dataset) setTimeout(tick, 1000);
}

function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

// Without a network, a link would trade a page that still takes results for an error.
function stayHere(event) {
  if (isOffline() && $("#offline") && event.target.closest("a[href]:not([href^='#'])")) {
    event.preventDefault();
    $("#offline").hidden = false;
  }
}

if ("etag" in main.dataset) {
  setTimeout(tick, 1000);
  document.addEventListener("visibilitychange", stayAwake);
  document.addEventListener("click", stayHere);
  stayAwake();
}
