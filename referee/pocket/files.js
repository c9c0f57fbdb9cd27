// The service worker's first half, which keeps the app's files and loads Python from them. The build puts Pyodide's
// imports and BUILD above this: the `version`, each of the `files` with its size and hash, and a `fault` page.
const ROOT = registration.scope;
const FILES = `${ROOT} ${BUILD.version}`;
const download = fetch;
const bytes = async (body) => new Uint8Array(await body.arrayBuffer());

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

async function loadPython() {
  self.fetch = (url) => file(`${String(url).split("/").pop()}.pack`); // Pyodide would ask the network.
  const [pyodide, tar] = await Promise.all([
    loadPyodide({ indexURL: ROOT, createPyodideModule, lockFileContents: { info: { abi_version: "2026_0" }, packages: {} } }),
    caches.open(FILES).then((cache) => cache.match("app.tar")).then((found) => found && bytes(found)),
  ]);
  untar(pyodide.FS, tar ?? (await unpack(pyodide)));
  return pyodide;
}

const isOurs = (request) => request.url.startsWith(ROOT);

// One of the build's files, if the request is for one.
function builtFile(request) {
  const name = request.url.slice(ROOT.length);
  return Object.hasOwn(BUILD.files, name) ? file(name) : null;
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(dropOtherVersions()));
