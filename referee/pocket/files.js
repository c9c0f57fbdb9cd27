// The service worker's first half, which keeps the app's files and loads Python from them. The build puts Pyodide's
// imports and BUILD above this: the `version`, the `files` with their hashes, the app's `routes`, and texts.
const ROOT = registration.scope;
const FILES = `${ROOT} files`;
const download = fetch;
const bytes = async (body) => new Uint8Array(await body.arrayBuffer());

// A file is kept under its hash, so versions share the files that they have in common.
const keyOf = (name) => `${ROOT}?${encodeURIComponent(BUILD.files[name].hash)}`;

async function fetchFile(name, progress = () => {}) {
  const { hash, isText } = BUILD.files[name];
  const response = await download(name, { cache: "no-store" }); // By its date, an older build would pass for unchanged.
  const counted = new TransformStream({ transform: (chunk, out) => (progress(chunk.length), out.enqueue(chunk)) });
  let data = await bytes(new Response(response.body.pipeThrough(counted)));
  if (isText) data = data.filter((byte) => byte !== 13); // Git may have given it Windows' line ends.
  const found = new Uint8Array(await crypto.subtle.digest("SHA-256", data));
  if (btoa(String.fromCharCode(...found)) !== hash) throw new Error(`${name} is not of this version.`);
  return name.endsWith(".pack") ? bytes(new Response(new Blob([data]).stream().pipeThrough(new DecompressionStream("gzip")))) : data;
}

// What is kept under a key, or else what `make` gives. That is used even if there is no room to keep it.
async function cached(key, make) {
  const found = await caches.match(key, { cacheName: FILES });
  if (found) return bytes(found);
  const data = await make();
  await caches.open(FILES).then((cache) => cache.put(key, new Response(data))).catch(console.warn);
  return data;
}

// The browser has thrown a file away, and the host can't give it now.
class Evicted extends Error {
  message = navigator.languages.map((tag) => BUILD.evicted[tag.split("-")[0]]).find(Boolean) ?? BUILD.evicted.en;
}

const content = (name) => cached(keyOf(name), () => fetchFile(name).catch((cause) => Promise.reject(new Evicted("", { cause }))));
const file = async (name) => new Response(await content(name), { headers: { "Content-Type": BUILD.files[name].type } });

async function evictedFiles() {
  const kept = new Set((await (await caches.open(FILES)).keys()).map(({ url }) => url));
  return Object.keys(BUILD.files).filter((name) => !kept.has(keyOf(name)));
}

// An update that comes at a bad time fails, and keeps its files. The browser tries again at the next page.
async function install() {
  const [cache, channel] = [await caches.open(FILES), new BroadcastChannel(ROOT)];
  const total = Object.values(BUILD.files).reduce((sum, { size }) => sum + size, 0);
  let loaded = 0;
  const progress = (more) => channel.postMessage((loaded += more) / total);
  await Promise.all(Object.entries(BUILD.files).map(async ([name, { size }]) => {
    if (await cache.match(keyOf(name))) progress(size);
    else await cache.put(keyOf(name), new Response(await fetchFile(name, progress)));
  }));
  const open = (await clients.matchAll({ includeUncontrolled: true })).filter(isOurs);
  if (registration.active && !(open.length && open.every(({ url }) => url === ROOT))) throw new Error("An update waits for the home page.");
  skipWaiting();
}

async function dropOtherVersions() {
  for (const name of await caches.keys()) if (name.startsWith(`${ROOT} `) && name !== FILES) await caches.delete(name);
  const [cache, keys] = [await caches.open(FILES), Object.keys(BUILD.files).map(keyOf)];
  for (const { url } of await cache.keys()) if (!keys.some((key) => url.startsWith(key))) await cache.delete(url);
}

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
const unpack = (pyodide, name) => cached(`${keyOf(name)}.tar`, async () => {
  const decompress = pyodide.runPython("lambda xz: __import__('lzma').decompress(xz.to_bytes())");
  return decompress(await content(name)).toJs();
});

async function loadPython() {
  await Promise.allSettled((await evictedFiles()).map(content)); // All of them, while there may be a network.
  // Pyodide would ask the network for these, and wait for ever if one failed.
  const [wasm, stdlib] = await Promise.all([file("pyodide.asm.wasm.pack"), file("python_stdlib.zip.pack")]);
  self.fetch = async (url) => (String(url).endsWith(".wasm") ? wasm : stdlib);
  const pyodide = await loadPyodide({ indexURL: ROOT, createPyodideModule, lockFileContents: { info: { abi_version: "2026_0" }, packages: {} } });
  for (const tar of await Promise.all([unpack(pyodide, "packages.tar.xz"), unpack(pyodide, "app.tar.xz")])) untar(pyodide.FS, tar);
  return pyodide;
}

const nameOf = ({ url }) => url.slice(ROOT.length).split(/[?#]/)[0];

// Whatever else lies in the app's folder is left to the host.
function isOurs(request) {
  const name = nameOf(request);
  const isKnown = name === "index.html" || Object.hasOwn(BUILD.files, name) || BUILD.routes.includes(name.split("/")[0]);
  return request.url.startsWith(ROOT) && isKnown;
}

// One of the build's files, if the request is for one.
function builtFile(request) {
  const name = nameOf(request);
  if (name === "index.html") return Response.redirect(request.url.replace(`${ROOT}${name}`, ROOT));
  return Object.hasOwn(BUILD.files, name) ? file(name) : null;
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(dropOtherVersions()));
