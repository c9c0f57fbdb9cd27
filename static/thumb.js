// A second tap on the same spot within 350 ms is the same tap, whatever lies there by then.
import { on } from "./page.js";

const [SOON, NEAR] = [350, 24];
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
  if (last && at - last.at < SOON && Math.hypot(x - last.x, y - last.y) < NEAR) {
    event.preventDefault();
    return event.stopImmediatePropagation();
  }
  last = { at, x, y };
  if (!target.matches("input")) forwardedTo = target.closest("label")?.control;
}

on(window, "click", guard, true);
