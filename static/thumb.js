// A second tap on the same spot within 350 ms is the same tap, whatever lies there by then.
// `data-turn` says whose move a screen takes. If the first tap passed it on, the second waits longer.
import { $, $$, on } from "./page.js";

const [SOON, SOON_FOR_ANOTHER, NEAR] = [350, 700, 24];
let last = null;
let forwardedTo = null;

try {
  last = JSON.parse(sessionStorage.getItem("tap")); // The first tap may have opened this page.
  addEventListener("pagehide", () => sessionStorage.setItem("tap", JSON.stringify(last)));
} catch {} // The browser allows no storage.

function guard(event) {
  const { target, detail, clientX: x, clientY: y } = event;
  const isForwarded = target === forwardedTo; // A label clicks its input too.
  forwardedTo = null;
  if (!detail || isForwarded || target.matches("[type=text], textarea")) return;
  const at = Date.now() - (performance.now() - event.timeStamp);
  const turn = $$("[data-turn]").map((part) => part.dataset.turn).join();
  const soon = last?.turn && last.turn !== turn ? SOON_FOR_ANOTHER : SOON;
  if (last && at - last.at < soon && Math.hypot(x - last.x, y - last.y) < NEAR) {
    event.preventDefault();
    return event.stopImmediatePropagation();
  }
  last = { at, x, y, turn };
  if (!target.matches("input")) forwardedTo = target.closest("label")?.control;
}

on(window, "click", guard, true);

// Of several parts that share one place, `data-shows` names the one that a key brings up.
on(document, "input", ({ target }) => {
  const key = target.checked && target.closest("[data-shows]");
  const shown = key && $(key.dataset.shows);
  if (shown) for (const part of shown.parentNode.children) part.classList.toggle("latest", part === shown);
});
