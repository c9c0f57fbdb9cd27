// IndexedDB, for the worker and the pages. Unlike localStorage, it says when a write is on the disk.
const done = (request) => new Promise((resolve, reject) => {
  request.onsuccess = request.oncomplete = () => resolve(request.result);
  request.onerror = request.onabort = () => reject(request.error);
});

// Safari drops a connection that lies idle, so each transaction has its own.
export async function transact(name, mode, use, durability = "default") {
  const opening = indexedDB.open(name);
  opening.onupgradeneeded = () => opening.result.createObjectStore("kept");
  const db = await done(opening);
  const transaction = db.transaction("kept", mode, { durability });
  db.close();
  const request = use(transaction.objectStore("kept"));
  await done(transaction);
  return request?.result;
}
