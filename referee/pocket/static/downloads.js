// A file leaves by the share sheet where that takes files. On an iPhone's home screen, a download would
// cover the app with a preview that has no way back. The fault page holds this script, so it imports nothing.
let ready = null; // A file that came too late for its tap.
let isFetching = false;

async function fetchFile(link) {
  const response = await fetch(link.href);
  const name = response.headers.get("Content-Disposition")?.match(/filename="?([^";]+)/)[1];
  return name && new File([await response.arrayBuffer()], name, { type: response.headers.get("Content-Type").split(";")[0] });
}

// Says whether the file has left.
async function handOver(link, file, isAtOnce) {
  if (navigator.canShare?.({ files: [file] })) {
    const error = await navigator.share({ files: [file] }).catch((refusal) => refusal);
    if (!error) return true;
    if (["AbortError", "InvalidStateError"].includes(error.name)) return false; // The sheet was closed, or is open.
    if (navigator.standalone && !isAtOnce) {
      const note = Object.assign(document.createElement("small"), { role: "status", textContent: document.querySelector("#pocket").dataset.ready });
      (link.querySelector("span") ?? link).append(note);
      ready = { link, file, note };
      return false;
    }
  }
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name }).click();
  return true;
}

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[href]");
  if (!link || !/\.csv$|\/backup$/.test(link.pathname)) return;
  event.preventDefault();
  if (isFetching) return;
  const kept = ready?.link === link && ready.file;
  ready?.note.remove();
  [ready, isFetching] = [null, !kept];
  const file = kept || (await fetchFile(link).finally(() => (isFetching = false)));
  if (!file) return location.assign(link.href); // The answer says what is wrong.
  if ((await handOver(link, file, Boolean(kept))) && link.pathname.endsWith("/backup")) {
    localStorage.setItem(link.href, Date.now());
    dispatchEvent(new Event("storage"));
  }
});
