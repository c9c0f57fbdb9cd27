// The first visit: the worker fetches the app, and from then on answers this same address itself.
const screens = [...document.querySelectorAll(".screen")];
const spoken = navigator.languages.map((tag) => screens.find(({ lang }) => lang === tag.split("-")[0]));
const screen = spoken.find(Boolean) ?? screens[0];
screen.hidden = false;

const say = (name) => screen.querySelectorAll("[data-when]").forEach((part) => (part.hidden = part.dataset.when !== name));

if (!navigator.serviceWorker || !window.DecompressionStream) say("unsupported");
else {
  new BroadcastChannel(new URL("./", location).href).onmessage = ({ data }) => (screen.querySelector("progress").value = data);
  navigator.serviceWorker.register("worker.js", { type: "module" }).then(
    ({ installing }) => installing?.addEventListener("statechange", () => installing.state === "redundant" && say("failed")),
    () => say("failed"),
  );
  navigator.serviceWorker.ready.then(() => location.replace(`./${new URLSearchParams(location.search).get("next") ?? location.search}`));
}
