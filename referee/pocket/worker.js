// The service worker's second half, which is the pocket edition's server. The build puts files.js above this.

// The data

const done = (request) => new Promise((resolve, reject) => {
  request.onsuccess = request.oncomplete = () => resolve(request.result);
  request.onerror = request.onabort = () => reject(request.error);
});

// Safari drops a connection that lies idle, so each transaction has its own.
async function transact(mode, durability, use) {
  const opening = indexedDB.open(ROOT);
  opening.onupgradeneeded = () => opening.result.createObjectStore("kept");
  const db = await done(opening);
  const transaction = db.transaction("kept", mode, { durability });
  db.close();
  const request = use(transaction.objectStore("kept"));
  await done(transaction);
  return request?.result;
}

const read = (name) => transact("readonly", "default", (kept) => kept.get(name));
const write = (values, durability) => transact("readwrite", durability, (kept) => Object.entries(values).forEach(([name, value]) => kept.put(value, name)));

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

async function answer(request, body) {
  const { ask, session } = (python ??= await start());
  const sent = { ...Object.fromEntries(request.headers), "accept-language": navigator.languages.join() };
  const asked = [request.method, request.url.slice(ROOT.length - 1).split("#")[0], sent, body];
  let [status, headers, content, cookies, database] = ask("answer", asked);
  const isPage = status === 200 && new Headers(headers).get("Content-Type").startsWith("text/html") && !sent["referee-part"];
  const isLast = isPage && (database || request.method === "GET") && !request.url.endsWith("?blank");
  const last = isLast ? { url: request.url, version: BUILD.version, headers, content } : null;
  const kept = { session: { ...session, cookies }, ...((database || last) && { last }) };
  if (database) {
    await write({ ...kept, database }, "strict").catch(() => ([status, headers, content, cookies] = ask("refuse", asked)));
  } else if (last || JSON.stringify(cookies) !== JSON.stringify(session.cookies)) await write(kept, "relaxed").catch(console.warn);
  session.cookies = cookies;
  const response = new Response([204, 304].includes(status) ? null : content, { status, headers });
  return status > 300 && response.headers.has("Location") ? Response.redirect(new URL(response.headers.get("Location"), request.url), status) : response;
}

// The next request starts Python afresh, from what is stored.
function fail(error) {
  console.error(error);
  python = null;
  const texts = navigator.languages.map((tag) => BUILD.fault[tag.split("-")[0]]);
  return new Response(`${texts.find(Boolean) ?? BUILD.fault.en}\n\n${error}`, { status: 500, headers: { "Content-Type": "text/plain; charset=utf-8" } });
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
  const last = !python && request.mode === "navigate" && request.method === "GET" && (await lastPage(request));
  if (last) return last;
  const body = await bytes(request);
  return (queue = queue.then(() => answer(request, body)).catch(fail)); // One at a time, from every tab.
}

addEventListener("fetch", (event) => {
  if (!isOurs(event.request)) return;
  const response = respond(event.request).catch(fail);
  event.respondWith(response);
  event.waitUntil(response); // A save goes on though its page has gone.
});
