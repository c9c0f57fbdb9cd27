// What a page does differently when its server is the worker on the same phone.
addEventListener("offline", (event) => event.stopImmediatePropagation(), true); // It needs no network.

// A browser ends a worker that is idle for about 30 seconds, and Python with it.
const wake = () => document.hidden || fetch(new URL("healthz", import.meta.url)).catch(() => {});
addEventListener("load", wake);
document.addEventListener("visibilitychange", wake);
setInterval(wake, 15000);

// Firefox asks its user, so this is left to the pages that speak of storage.
const note = document.querySelector("[data-unprotected]");
if (note) Promise.resolve(navigator.storage.persist?.()).then((granted) => (note.hidden = Boolean(granted)));
