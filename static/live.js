// Asks once a second whether the table has changed, and keeps the screen awake meanwhile.
import { isSending, read } from "./outbox.js";
import { isAhead, showWith } from "./pad.js";
import { $, isBusy, isOffline, isSupported, isUnsaved, load, main, on, pad, show, showShared, unlessNetwork } from "./page.js";
import { catchUp, inHand } from "./save.js";

const revision = (page) => page.dataset.etag.split(".")[1];
const hasWaiting = () => read().length > 0;

async function poll() {
  const [{ etag }, polled] = [main.dataset, pad()];
  const isStale = "stale" in main.dataset || (isAhead() && !hasWaiting()); // Its pad is older than its sheet.
  const page = await load(location.href, { headers: isStale ? {} : { "If-None-Match": `"${etag}"` } });
  if (!page || isBusy() || etag !== main.dataset.etag || polled !== pad()) return;
  if (!page.ok) {
    if (page.status === 404 && !isUnsaved() && !hasWaiting()) show(page); // The link was replaced, or the table deleted.
  } else if (isAhead() && (hasWaiting() || isSending())) showShared(page);
  else if (isUnsaved() && inHand(main) && inHand(page.main) && (revision(main) !== revision(page.main) || isStale)) showWith(page);
  else catchUp(page);
}

async function tick() {
  try {
    if (document.hidden || isBusy()) return;
    if ("etag" in main.dataset) await poll().catch(unlessNetwork);
    else if (isOffline()) await load(location.href).catch(unlessNetwork); // Is the network back?
  } finally {
    setTimeout(tick, $(".league") ? 3000 : 1000); // A whole room watches a league, and every deal changes it.
  }
}

let awake = null;

// WebKit grants this only after a tap.
async function stayAwake() {
  if (!document.hidden && "etag" in main.dataset && awake?.released !== false) {
    awake = await navigator.wakeLock?.request("screen").catch(() => null);
  }
}

// Without a network, a link would trade a page that still takes results for an error.
function stayHere(event) {
  if (!isOffline() || !event.target.closest("a[href]:not([href^='#'])")) return;
  event.preventDefault();
  $("#offline").hidden = false;
}

on(document, "visibilitychange", stayAwake);
on(document, "click", stayAwake);
on(document, "click", stayHere);
if (isSupported) {
  setTimeout(tick, 1000);
  stayAwake();
}
