// The service worker's second half, which is the pocket edition's server. The build puts files.js and disk.js above this.

// The data

const MEGABYTE = 2 ** 20;
const read = (name) => transact(ROOT, "readonly", (kept) => kept.get(name));
const write = (values, durability) => transact(ROOT, "readwrite", (kept) => Object.entries(values).forEach(([name, value]) => kept.put(value, name)), durability);
const reserve = () => caches.open(`${ROOT}reserve`);

// Even a deletion writes the database anew, so room is set aside for that, while there is as much again to spare.
async function setRoomAside(database) {
  const cache = await reserve();
  if ((await cache.match("room"))?.headers.get("Content-Length") > database.length + MEGABYTE) return;
  const fill = (name, size) => cache.put(name, new Response(new Uint8Array(size), { headers: { "Content-Length": size } }));
  const size = 2 * (database.length + MEGABYTE);
  await fill("trial", 2 * size).finally(() => cache.delete("trial"));
  await fill("room", size);
}

async function store(values, request) {
  try {
    await write(values, "strict");
  } catch (error) {
    if (!new URL(request.url).pathname.endsWith("/delete")) throw error;
    await (await reserve()).delete("room");
    return write(values, "strict");
  }
  await setRoomAside(values.database).catch(console.warn);
}

// What is stored is a whole SQLite file, so a backup needs no Python.
async function backup() {
  const database = await read("database");
  if (!database) return Response.redirect(ROOT);
  const name = `referee-${new Date().toLocaleDateString("sv")}.db`; // Swedish dates are year, month, day.
  return new Response(database, { headers: { "Content-Type": "application/octet-stream", "Content-Disposition": `attachment; filename=${name}` } });
}

// Python

let python = null;
let queue = Promise.resolve();

async function start() {
  const [pyodide, database, session = { secret: crypto.randomUUID(), cookies: {} }] = await Promise.all([
    loadPython(),
    read("database"),
    read("session"),
  ]);
  pyodide.FS.mkdir("/data");
  if (database) pyodide.FS.writeFile("/data/referee.db", database);
  const phone = pyodide.pyimport("boot").start(ROOT, session.secret);
  const ask = (method, request) => phone(method, pyodide.toPy([...request, session.cookies]));
  return { ask, session };
}

async function answer({ ask, session }, request, body) {
  const sent = { ...Object.fromEntries(request.headers), "accept-language": navigator.languages.join() };
  const asked = [request.method, request.url.slice(ROOT.length - 1).split("#")[0], sent, body];
  let [status, headers, content, cookies, database] = ask("answer", asked);
  const isPage = status === 200 && new Headers(headers).get("Content-Type").startsWith("text/html") && !sent["referee-part"];
  const isLast = isPage && (database || request.method === "GET") && !request.url.endsWith("?blank");
  const last = isLast ? { url: request.url, version: BUILD.version, headers, content } : null;
  const kept = { session: { ...session, cookies }, ...((database || last) && { last }) };
  if (database) {
    await store({ ...kept, database }, request).catch(() => ([status, headers, content, cookies] = ask("refuse", asked)));
  } else if (last || JSON.stringify(cookies) !== JSON.stringify(session.cookies)) await write(kept, "relaxed").catch(console.warn);
  session.cookies = cookies;
  const response = new Response([204, 304].includes(status) ? null : content, { status, headers });
  return status > 300 && response.headers.has("Location") ? Response.redirect(new URL(response.headers.get("Location"), request.url), status) : response;
}

// A 503 tells the outbox that its result is not at fault.
async function fail(error) {
  console.error(error);
  const chosen = (await read("session").catch(() => null))?.cookies.lang;
  const page = [chosen, ...navigator.languages, "en"].map((tag) => BUILD.fault[tag?.split("-")[0]]).find(Boolean);
  const cause = String(error?.message ?? error).trim().split("\n").pop().replace(/^[\w.]+: /, "");
  const html = page.replaceAll("[root]", ROOT).replace("[cause]", () => cause.replace(/[&<]/g, (sign) => `&#${sign.charCodeAt()};`));
  return new Response(html, { status: 503, headers: { "Content-Type": "text/html; charset=utf-8" } });
}

// After a failure Python starts afresh, from what is stored. If its start failed, that waits until a page is opened.
async function startAndAnswer(request, body) {
  if (request.mode === "navigate") await python?.catch(() => (python = null));
  const started = await (python ??= start());
  return answer(started, request, body).catch((error) => {
    python = null;
    throw error;
  });
}

// A page sends a chosen file as text: see pocket.js. WebKit can't read a FormData with a file here either.
async function bodyOf(request) {
  const body = await bytes(request);
  const [before, name, base64, after] = new TextDecoder().decode(body).split(/; name="file_base64:([^"]*)"\r\n\r\n([^\r]*)/);
  if (!after) return body;
  const content = Uint8Array.from(atob(base64), (sign) => sign.charCodeAt());
  return bytes(new Blob([before, `; name="file"; filename="${name}"\r\n\r\n`, content, after]));
}

// Starting Python holds this thread, so the last page and its files go first. It asks for Python itself.
async function lastPage(request) {
  const last = await read("last");
  if (last?.version !== BUILD.version || (await evictedFiles()).length) return null;
  if (last.url !== request.url) return request.url === ROOT && !request.referrer.startsWith(origin) ? Response.redirect(last.url) : null;
  // A result that waits in the outbox may have taken the form's id.
  const html = new TextDecoder().decode(last.content).replaceAll(/name="id" value="[^"]*/g, () => `name="id" value="${crypto.randomUUID()}`);
  return new Response(html, { headers: [...last.headers].filter(([name]) => name !== "Content-Length") });
}

async function respond(request) {
  const built = builtFile(request);
  if (built) return built;
  if (request.url === `${ROOT}backup`) return backup();
  const last = !python && request.mode === "navigate" && request.method === "GET" && (await lastPage(request));
  if (last) return last;
  const body = await bodyOf(request);
  return (queue = queue.then(() => startAndAnswer(request, body)).catch(fail)); // One at a time, from every tab.
}

addEventListener("fetch", (event) => {
  if (!isOurs(event.request)) return;
  const response = respond(event.request).catch(fail);
  event.respondWith(response);
  event.waitUntil(response); // A save goes on though its page has gone.
});
