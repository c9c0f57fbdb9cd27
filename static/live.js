// Asks once a second whether the table has changed, and keeps the screen awake meanwhile.
import { hasWaiting, retry } from "./outbox.js";
import { showWith } from "./pad.js";
import { $, isBusy, isOffline, isUnsaved, load, main, show, showShared } from "./page.js";

const revision = (page) => page.dataset.etag.split(".")[1];
const inHand = (page) => "hand" in ($("#pad", page)?.dataset ?? {});

async function poll() {
  const { etag } = main.dataset;
  const isStale = "stale" in main.dataset; // Its pad is older than the sheet around it.
  const page = await load(location.href, { headers: isStale ? {} : { "If-None-Match": `"${etag}"` } });
  if (!page || isBusy() || hasWaiting() || etag !== main.dataset.etag) return;
  if (!page.ok) {
    if (page.status === 404 && !isUnsaved()) show(page); // The link was replaced, or the table deleted.
  } else if (!isUnsaved()) show(page);
  else if (inHand(main) && inHand(page.main) && (revision(main) !== revision(page.main) || isStale)) showWith(page);
  else showShared(page);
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
