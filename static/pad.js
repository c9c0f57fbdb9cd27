// Makes the pad live: the server draws it again, and the new HTML is swapped in.
// Every form works without this file, which knows no rule of any game.

const pad = () => document.getElementById("pad");
let queue = Promise.resolve();
let checkWaiting = false;

// Taps are sent one at a time and in order, each from the form that the last one left.
function enqueue(task) {
  const main = document.querySelector("main");
  main.ariaBusy = "true";
  const turn = queue
    .then(task)
    .catch(() => (document.getElementById("offline").hidden = false))
    .then(() => (main.ariaBusy = String(turn !== queue)));
  queue = turn;
}

const fields = () => new URLSearchParams(new FormData(pad()));
const isCheckPage = () => pad().method === "get";

async function ask(press) {
  const body = fields();
  body.set("press", press);
  const response = await (isCheckPage()
    ? fetch(`?${body}`)
    : fetch(location.href, { method: "POST", body, headers: { "Referee-Part": "pad" } }));
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  page.querySelectorAll("noscript").forEach((element) => element.remove());
  if (!page.getElementById("pad")) throw new Error(`The server answered ${response.status}`);
  return page;
}

function keepAddress() {
  if (isCheckPage()) history.replaceState(null, "", `?${fields()}`);
}

async function check() {
  checkWaiting = false;
  const page = await ask("check");
  for (const part of pad().querySelectorAll("[data-live]")) {
    part.replaceChildren(...(page.getElementById(part.id)?.childNodes ?? []));
  }
  document.getElementById("offline").hidden = true;
  keepAddress();
}

async function press(value) {
  const page = await ask(value);
  const sameScreen = pad().dataset.screen === page.getElementById("pad").dataset.screen;
  pad().replaceWith(page.getElementById("pad"));
  const button = pad().querySelector(`[name=press][value="${CSS.escape(value)}"]`);
  if (sameScreen) button?.focus({ preventScroll: true });
  else scrollTo(0, 0);
  keepAddress();
}

function checkSoon() {
  if (!checkWaiting) enqueue(check);
  checkWaiting = true;
}

document.addEventListener("input", (event) => {
  if (pad()?.contains(event.target)) checkSoon();
});

document.addEventListener("submit", (event) => {
  const { name, value } = event.submitter ?? {};
  if (name !== "press") return;
  event.preventDefault();
  if (value === "check") checkSoon();
  else enqueue(() => press(value));
});
