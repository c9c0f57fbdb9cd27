// The service worker, which is the pocket edition's server. The build puts Pyodide's imports and
// BUILD above this: the `version`, each of the `files` with its size and hash, and a `fault` page.
const ROOT = registration.scope;
const FILES = `${ROOT} ${BUILD.version}`;
const download = fetch;
const bytes = async (body) => new Uint8Array(await body.arrayBuffer());

// The files

async function file(name, progress = () => {}) {
  const cache = await caches.open(FILES);
  if (!(await cache.match(name))) {
    const response = await download(name, { cache: "no-cache" });
    const counted = new TransformStream({ transform: (chunk, out) => (progress(chunk.length), out.enqueue(chunk)) });
    let blob = await new Response(response.body.pipeThrough(counted)).blob();
    const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", await blob.arrayBuffer()));
    if (btoa(String.fromCharCode(...hash)) !== BUILD.files[name].hash) throw new Error(`${name} is not of this version.`);
    if (name.endsWith(".pack")) blob = await new Response(blob.stream().pipeThrough(new DecompressionStream("gzip"))).blob();
    await cache.put(name, new Response(blob, { headers: { "Content-Type": BUILD.files[name].type } }));
  }
  return cache.match(name);
}

// An update that comes at a bad time fails, and keeps its files. The browser tries again at the next page.
async function install() {
  const channel = new BroadcastChannel(ROOT);
  const total = Object.values(BUILD.files).reduce((sum, { size }) => sum + size, 0);
  let loaded = 0;
  await Promise.all(Object.keys(BUILD.files).map((name) => file(name, (more) => channel.postMessage((loaded += more) / total))));
  const open = (await clients.matchAll({ includeUncontrolled: true })).filter(({ url }) => url.startsWith(ROOT));
  if (registration.active && !(open.length && open.every(({ url }) => url === ROOT))) throw new Error("An update waits for the home page.");
  skipWaiting();
}

async function dropOtherVersions() {
  for (const name of await caches.keys()) if (name.startsWith(`${ROOT} `) && name !== FILES) await caches.delete(name);
}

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

function untar(FS, tar) {
  const decoder = new TextDecoder();
  const text = (at, length) => decoder.decode(tar.subarray(at, at + length)).split("\0")[0];
  for (let at = 0; tar[at]; ) {
    const [path, size] = [`/lib/python3.14/site-packages/${text(at, 100)}`, parseInt(text(at + 124, 12), 8)];
    if (path.endsWith("/")) FS.mkdirTree(path);
    else FS.writeFile(path, tar.subarray(at + 512, at + 512 + size), { canOwn: true });
    at += 512 + Math.ceil(size / 512) * 512;
  }
}

// A browser can't unpack xz, so Python does, once.
async function unpack(pyodide) {
  const tar = pyodide.runPython("lambda xz: __import__('lzma').decompress(xz.to_bytes())")(await bytes(await file("app.tar.xz"))).toJs();
  await (await caches.open(FILES)).put("app.tar", new Response(tar)).catch(console.warn);
  return tar;
}

async function start() {
  self.fetch = (url) => file(`${String(url).split("/").pop()}.pack`); // Pyodide would ask the network.
  const [pyodide, tar, database, session = { secret: crypto.randomUUID(), cookies: {} }] = await Promise.all([
    loadPyodide({ indexURL: ROOT, createPyodideModule, lockFileContents: { info: { abi_version: "2026_0" }, packages: {} } }),
    caches.open(FILES).then((cache) => cache.match("app.tar")).then((found) => found && bytes(found)),
    read("database"),
    read("session"),
  ]);
  untar(pyodide.FS, tar ?? (await unpack(pyodide)));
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
  if (last?.version !== BUILD.version) return null;
  if (last.url !== request.url) return request.url === ROOT && !request.referrer.startsWith(origin) ? Response.redirect(last.url) : null;
  // A result that waits in the outbox may have taken the form's id.
  const html = new TextDecoder().decode(last.content).replaceAll(/name="id" value="[^"]*/g, () => `name="id" value="${crypto.randomUUID()}`);
  return new Response(html, { headers: [...last.headers].filter(([name]) => name !== "Content-Length") });
}

async function respond(request) {
  const name = request.url.slice(ROOT.length);
  if (Object.hasOwn(BUILD.files, name)) return file(name);
  const last = !python && request.mode === "navigate" && request.method === "GET" && (await lastPage(request));
  if (last) return last;
  const body = await bytes(request);
  return (queue = queue.then(() => answer(request, body)).catch(fail)); // One at a time, from every tab.
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(dropOtherVersions()));
addEventListener("fetch", (event) => {
  if (!event.request.url.startsWith(ROOT)) return;
  const response = respond(event.request).catch(fail);
  event.respondWith(response);
  event.waitUntil(response); // A save goes on though its page has gone.
});
