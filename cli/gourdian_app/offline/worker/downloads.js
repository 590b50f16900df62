/** Fetching the files that Python needs. The service worker answers for those that it has kept. */

import { bundles } from "./release.js";

export class DownloadError extends Error {}

const TOTAL_BYTES = Object.values(bundles).reduce((sum, size) => sum + size);
let receivedBytes = 0;

/**
 * Bundles are gzipped by the build, since not every host would do it. Each is unpacked straight into its
 * final array, since every copy would add to the page's peak memory.
 * @param {keyof typeof bundles} name
 * @param {(fraction: number) => void} onProgress of all the bundles together
 */
export async function downloadBundle(name, onProgress) {
  const bundle = new Uint8Array(bundles[name]);
  let filled = 0;
  /** @param {Uint8Array} chunk */
  function write(chunk) {
    bundle.set(chunk, filled);
    filled += chunk.length;
    receivedBytes += chunk.length;
    onProgress(receivedBytes / TOTAL_BYTES);
  }
  try {
    const response = await fetch(new URL(name, import.meta.url));
    if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
    await response.body.pipeThrough(new DecompressionStream("gzip")).pipeTo(new WritableStream({ write }));
  } catch (cause) {
    throw new DownloadError(`${name}: ${cause}`);
  }
  return bundle;
}

/**
 * A bundle of files is a line of JSON that lists their paths and sizes, and then their contents.
 * @param {Uint8Array} bundle
 * @returns {Generator<[string, Uint8Array]>}
 */
export function* filesIn(bundle) {
  let offset = bundle.indexOf(10) + 1;
  for (const [path, size] of JSON.parse(new TextDecoder().decode(bundle.subarray(0, offset)))) {
    yield [path, bundle.subarray(offset, offset + size)];
    offset += size;
  }
}

/**
 * It blocks the worker, because Python asks in the middle of opening the file.
 * @param {string} name
 * @param {number} size
 * @returns {Uint8Array | null} null if it cannot be had whole
 */
export function downloadWeights(name, size) {
  const request = new XMLHttpRequest();
  request.open("GET", new URL(`weights/${name}`, import.meta.url), false);
  request.responseType = "arraybuffer";
  request.timeout = 60_000;
  try {
    request.send();
  } catch {
    return null;
  }
  return request.status === 200 && request.response.byteLength === size
    ? new Uint8Array(request.response)
    : null;
}
