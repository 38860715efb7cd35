// Asking the server. An answer is the length of some JSON, that JSON, and any file.

const PROGRESS_POLL = 400; // milliseconds
const LENGTH_BYTES = 4;
const GONE =
  "The viewer is not answering. Start it again with voxolith view, and reload: this page’s address holds your design.";

/** The server could not give what was asked for. */
export class Refusal extends Error {
  constructor(message, status = 0) {
    super(message);
    this.status = status;
  }
}

/** Give the `facts` and the `file` of an answer. `onProgress` hears how far slow work has come. */
export async function ask(question, query = {}, { signal, body, onProgress } = {}) {
  const job = crypto.getRandomValues(new Uint32Array(2)).join("-");
  const stopWatching = onProgress && watch(job, onProgress);
  try {
    const options = { method: body ? "POST" : "GET", headers: { "Voxolith-Job": job }, body, signal };
    const response = await fetch(`/api/${question}?${new URLSearchParams(query)}`, options);
    if (response.headers.get("Content-Type") !== "application/octet-stream") {
      throw new Refusal(`The viewer refused that: ${response.status} ${response.statusText}.`, response.status);
    }
    const answer = await response.arrayBuffer();
    const length = new DataView(answer).getUint32(0, true);
    const facts = JSON.parse(new TextDecoder().decode(new Uint8Array(answer, LENGTH_BYTES, length)));
    if (!response.ok) throw new Refusal(facts.error, response.status);
    return { facts, file: new Blob([new Uint8Array(answer, LENGTH_BYTES + length)]) };
  } catch (error) {
    throw error instanceof TypeError ? new Refusal(GONE) : error;
  } finally {
    stopWatching?.();
  }
}

function watch(job, onProgress) {
  let isWatching = true;
  const look = async () => {
    if (!isWatching) return;
    const answer = await ask("progress", { job }).catch(() => null); // the job's own request reports a failure
    if (isWatching && answer?.facts.text) onProgress(answer.facts.text);
    setTimeout(look, PROGRESS_POLL);
  };
  setTimeout(look, PROGRESS_POLL);
  return () => (isWatching = false);
}
