// Makes the pad live: the ruling follows each input, and buttons need no page load.
import { $, $$, busy, enqueue, fields, load, markUnsaved, pad, show } from "./page.js";

const isCheckPage = () => pad().method === "get";
let checking = new AbortController();
let pressing = null;

async function ask(press, headers, controller) {
  const body = fields();
  body.set("press", press);
  const page = await (isCheckPage()
    ? load(`?${body}`, {}, controller)
    : load(location.href, { method: "POST", body, headers }, controller));
  if (!$("#pad", page.main)) throw new Error("The answer has no pad");
  return page;
}

function keepAddress() {
  if (isCheckPage()) history.replaceState(null, "", `?${fields()}`);
}

async function check() {
  checking.abort();
  const form = pad();
  const page = await ask("check", { "Referee-Part": "pad" }, (checking = new AbortController())).catch((error) => {
    if (error.name === "AbortError" || !$("#unruled")) throw error;
    $("#ruling", form).replaceChildren($("#unruled").content.cloneNode(true));
  });
  if (!page) return;
  for (const part of $$("[data-live]", form)) {
    part.replaceChildren(...($(`#${part.id}`, page.main)?.childNodes ?? []));
  }
  $("#offline").hidden = true;
  keepAddress();
}

async function press(value) {
  try {
    show(await ask(value));
    keepAddress();
  } finally {
    pressing = null;
  }
}

document.addEventListener("input", (event) => {
  if (!pad()?.contains(event.target)) return;
  markUnsaved();
  if ($("[data-live]", pad())) busy(check());
});

document.addEventListener("submit", (event) => {
  const { name, value } = event.submitter ?? {};
  checking.abort();
  if (name !== "press") return;
  event.preventDefault();
  if (value === "check") busy(check());
  else if (value !== pressing) enqueue(() => press(value)); // A double tap is one move.
  if (value !== "check") pressing = value;
});
