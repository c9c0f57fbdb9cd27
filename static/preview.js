// A tap in a sheet's preview redraws it in place, so it keeps its scroll and adds no page to go back over.
import { $, busy, isBusy, load, on, show } from "./page.js";

const LARGE = 500_000; // Such a file could take longer than `load` waits.

on(document, "submit", (event) => {
  const { target: form, submitter } = event;
  if (submitter?.name !== "answer") return;
  if (isBusy()) return event.preventDefault(); // The screen doesn't show the last tap yet.
  if (submitter.value === "save") return history.replaceState(null, ""); // Back then fetches this page, and posts nothing.
  if ($("[name=carried]", form).value.length > LARGE) return;
  event.preventDefault();
  const body = new FormData(form);
  body.set("answer", submitter.value);
  busy(load(location.href, { method: "POST", body }).then(show));
});
