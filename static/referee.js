// Every page works without these scripts, and none of them knows a rule of any game.
import "./thumb.js";
import "./pad.js";
import "./outbox.js";
import "./save.js";
import "./live.js";
import "./preview.js";

document.addEventListener("click", (event) => {
  const { target } = event;
  if (target.closest("[data-returns]") && history.length > 1 && document.referrer.startsWith(origin)) {
    event.preventDefault();
    history.back();
  }
  const language = target.closest("[hreflang]");
  if (language) language.search = `${location.search}&lang=${language.hreflang}`.replace(/^&/, ""); // It may have changed.
  const more = target.closest(".pad summary")?.parentElement;
  if (more && !more.open) more.addEventListener("toggle", () => more.scrollIntoView({ block: "nearest" }), { once: true });
  if (target.closest("[data-print]")) print();
  const copy = target.closest("[data-copy]");
  if (copy) {
    document.getElementById(copy.dataset.copy).select(); // Plain http has no navigator.clipboard.
    if (document.execCommand("copy")) copy.firstChild.textContent = copy.dataset.done;
  }
  const send = target.closest("[data-send]");
  if (send) navigator.share({ text: document.getElementById(send.dataset.send).value }).catch(() => {}); // The sheet was closed.
});

document.documentElement.classList.toggle("can-send", Boolean(navigator.share));
