/** Starting Pyodide with Gourdian in it. */

/** @import {FileSystem, Pyodide} from "./pyodide.js" */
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

const PACKAGES = "/packages"; // the standard library is there too

/** @type {Pyodide} For the browser's console, the tests and the benchmark. */
export let pyodide;

/** The names of the weights that were wanted and could not be downloaded. The reader empties it. */
export const missedWeights = new Set();

/**
 * @param {(fraction: number) => void} onProgress of the download
 * @param {(isDownloading: boolean) => void} onWeights
 * @returns {Promise<Bridge>}
 */
export async function startPython(onProgress, onWeights) {
  const [interpreter, ...bundles] = await Promise.all([
    downloadBundle("python.bin", onProgress).then((wasm) => WebAssembly.compile(wasm)),
    downloadBundle("libraries.bin", onProgress),
    downloadBundle("gourdian.bin", onProgress),
  ]);
  pyodide = await startPyodide(interpreter, (files) => {
    for (const [path, contents] of bundles.flatMap((one) => [...filesIn(one)]))
      install(files, path, contents);
  });
  for (const [path, size] of Object.entries(weights)) installWhenOpened(path, size, onWeights);
  return pyodide.pyimport("gourdian_app.offline.bridge").Bridge("/kept");
}

/**
 * Pyodide has no option for an interpreter that is compiled already, or for a standard library that is not
 * an archive. It also waits for ever if the interpreter fails to start. So while it loads, its two downloads
 * are answered with nothing, and the interpreter is instantiated here.
 * @param {WebAssembly.Module} module
 * @param {(files: FileSystem) => void} fsInit runs before Python does
 * @returns {Promise<Pyodide>}
 */
function startPyodide(module, fsInit) {
  const [{ fetch }, { instantiateStreaming }] = [self, WebAssembly];
  return new Promise((resolve, reject) => {
    self.fetch = async () => new Response();
    WebAssembly.instantiateStreaming = (_, imports) => {
      const instantiating = WebAssembly.instantiate(module, imports);
      instantiating.catch(reject);
      return instantiating.then((instance) => ({ module, instance }));
    };
    loadPyodide({
      createPyodideModule,
      env: { PYTHONPATH: PACKAGES },
      fsInit,
      indexURL: new URL(".", import.meta.url).href,
      lockFileContents: { info: lockInfo, packages: {} },
    }).then(resolve, reject);
  }).finally(() => {
    self.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  });
}

/**
 * @param {FileSystem} files
 * @param {string} path
 * @param {Uint8Array} contents which the file takes over, with no copy
 */
function install(files, path, contents) {
  const whole = `${PACKAGES}/${path}`;
  files.mkdirTree(whole.slice(0, whole.lastIndexOf("/")));
  files.writeFile(whole, contents, { canOwn: true });
  return files.lookupPath(whole).node;
}

/**
 * The file seems to be there, so that the library need not know that it is downloaded.
 * @param {string} path
 * @param {number} size
 * @param {(isDownloading: boolean) => void} onWeights
 */
function installWhenOpened(path, size, onWeights) {
  const file = install(pyodide.FS, path, new Uint8Array());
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
