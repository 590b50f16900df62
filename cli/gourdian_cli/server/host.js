/** The page's way to the server. `gourdian_app/host.d.ts` has the contract. */

const UNREACHABLE = "The server cannot be reached. Every move so far is saved, and the page will try again.";

export const keeping = "Games are files in the folder where the server was started.";

/** @type {typeof import("../../gourdian_app/host.js").links} */
export const links = [];

/** @type {typeof import("../../gourdian_app/host.js").watch} */
export function watch(listener) {
  listener({ isReady: true });
}

/**
 * The answer is JSON lines, and the server abandons the work when `signal` closes the connection.
 * @type {typeof import("../../gourdian_app/host.js").send}
 */
export async function send(action, body, { signal, onUpdate }) {
  const address = new URL(`ask/${encodeURIComponent(action)}`, import.meta.url);
  const response = await fetch(address, { method: "POST", body, signal }).catch(() => undefined);
  if (response && !response.headers.get("content-type")?.includes("json"))
    throw new Error(await response.text());
  const reader = response?.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (;;) {
    const chunk = await reader?.read().catch(() => undefined);
    signal?.throwIfAborted();
    if (!chunk || chunk.done) throw new Error(UNREACHABLE);
    const lines = (unread + chunk.value).split("\n");
    unread = lines.pop() ?? "";
    const newest = JSON.parse(lines.at(-1) ?? "{}");
    if (newest.answer) return newest.answer;
    if (newest.update) onUpdate?.(newest.update);
  }
}
