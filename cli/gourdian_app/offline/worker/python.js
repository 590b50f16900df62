/** Starting Pyodide with Gourdian in it. */

import { downloadBundle, downloadWeights, filesIn } from "./downloads.js";
import { loadPyodide } from "./pyodide.js";
import createPyodideModule from "./pyodide-runtime.js";
import { lockInfo, weights } from "./release.js";

/**
 * The classes of bridge.py. JavaScript must `destroy` each Python object that it is given.
 * @typedef {{is_quick: boolean, is_answered: boolean, advance(): string | undefined, close(): void,
 *   destroy(): void}} Request
 * @typedef {{key: string, replaces?: string, version?: string, savedAt: number, contents: Uint8Array}} Change
 * @typedef {object} Bridge
 * @property {(action: string, body: string) => Request} request
 * @property {(stored: string) => string} compare
 * @property {(key: string, version: string, savedAt: number, contents: Uint8Array) => void} load
 * @property {() => {toJs(): Change[], destroy(): void}} changes
 */

const PACKAGES = "/packages";

/** @type {import("./pyodide.js").Pyodide} For the browser's console, the tests and the benchmark. */
export let pyodide;

/** The names of the weights that were wanted and could not be downloaded. The reader empties it. */
export const missedWeights = new Set();

/**
 * @param {(fraction: number) => void} onProgress of the download
 * @param {(isDownloading: boolean) => void} onWeights
 * @returns {Promise<Bridge>}
 */
export async function startPython(onProgress, onWeights) {
  const packages = [downloadBundle("libraries.bin", onProgress), downloadBundle("gourdian.bin", onProgress)];
  const runtime = [
    downloadBundle("python.bin", onProgress),
    downloadBundle("standard-library.bin", onProgress),
  ];
  const starting = Promise.all(runtime).then(([wasm, library]) => startPyodide(wasm, library));
  const [started, ...bundles] = await Promise.all([starting, ...packages]);
  pyodide = started;
  for (const bundle of bundles) for (const [path, contents] of filesIn(bundle)) install(path, contents);
  for (const [path, size] of Object.entries(weights)) installWhenOpened(path, size, onWeights);
  pyodide.pyimport("sys").path.append(PACKAGES);
  return pyodide.pyimport("gourdian_app.offline.bridge").Bridge("/kept");
}

/**
 * @param {Uint8Array<ArrayBuffer>} wasm
 * @param {Uint8Array<ArrayBuffer>} library
 */
async function startPyodide(wasm, library) {
  // Pyodide would only log this, and then wait for ever.
  if (!WebAssembly.validate(wasm)) throw new WebAssembly.CompileError("Pyodide is not valid here");
  // It can be given these two files in no other way than as the answers to its own requests.
  const networkFetch = self.fetch;
  const headers = { "content-type": "application/wasm" };
  self.fetch = async (url) =>
    `${url}`.endsWith(".wasm") ? new Response(wasm, { headers }) : new Response(library);
  try {
    return await loadPyodide({
      createPyodideModule,
      indexURL: new URL(".", import.meta.url).href,
      lockFileContents: { info: lockInfo, packages: {} },
    });
  } finally {
    self.fetch = networkFetch;
  }
}

/**
 * @param {string} path
 * @param {Uint8Array} contents
 */
function install(path, contents) {
  const whole = `${PACKAGES}/${path}`;
  pyodide.FS.mkdirTree(whole.slice(0, whole.lastIndexOf("/")));
  pyodide.FS.writeFile(whole, contents, { canOwn: true });
  return pyodide.FS.lookupPath(whole).node;
}

/**
 * The file seems to be there, so that the library need not know that it is downloaded.
 * @param {string} path
 * @param {number} size
 * @param {(isDownloading: boolean) => void} onWeights
 */
function installWhenOpened(path, size, onWeights) {
  const file = install(path, new Uint8Array());
  const name = path.slice(path.lastIndexOf("/") + 1);
  file.usedBytes = size;
  file.stream_ops = {
    ...file.stream_ops,
    open() {
      if (file.contents?.length === size) return;
      onWeights(true);
      const contents = downloadWeights(name, size);
      onWeights(false);
      if (contents) file.contents = contents;
      else {
        missedWeights.add(name);
        throw new pyodide.FS.ErrnoError(pyodide.ERRNO_CODES.ENETDOWN);
      }
    },
  };
}
