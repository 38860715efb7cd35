// Files that the user opens. The browser keeps a copy of each model, so its address outlives the server.

import { ask } from "./api.js";

const STORE = "files";
const MOST_KEPT = 12;
const MISSING = 404;

/** Send a file to the server, and give the facts of the answer: its `address`, and any `notes`. */
export async function openFile(file) {
  const { facts } = await ask("open", { name: file.name }, { body: file });
  // A browser may be out of room, or keep nothing at all. The file is open all the same.
  if (facts.address.file) await keep(facts.address.file, file).catch(console.warn);
  return facts;
}

/** Ask about a design. If the server no longer has its file, that is sent again. */
export async function askWithFile(question, query, options) {
  try {
    return await ask(question, query, options);
  } catch (error) {
    const kept = error.status === MISSING && query.file && (await find(query.file).catch(console.warn));
    if (!kept) throw error;
    await ask("open", { name: kept.name }, { body: kept.contents });
    return ask(question, query, options);
  }
}

async function keep(key, file) {
  // A copy, as a `File` cannot be read once the one on the disk has changed.
  const contents = new Blob([await file.arrayBuffer()]);
  const files = await store("readwrite");
  await result(files.put({ name: file.name, contents, time: Date.now() }, key));
  for (const old of (await result(files.index("time").getAllKeys())).slice(0, -MOST_KEPT)) files.delete(old);
}

const find = async (key) => result((await store("readonly")).get(key));

async function store(mode) {
  const opening = indexedDB.open("voxolith", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE).createIndex("time", "time");
  return (await result(opening)).transaction(STORE, mode).objectStore(STORE);
}

function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
