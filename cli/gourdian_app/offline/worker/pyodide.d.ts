/** The part of Pyodide that is used here. `.ci/build-app` copies its pyodide.mjs to pyodide.js. */

type FileNode = { usedBytes: number; contents: Uint8Array; stream_ops: { open?: () => void } };

export type FileSystem = {
  ErrnoError: new (code: number) => object;
  lookupPath(path: string): { node: FileNode };
  mkdirTree(path: string): void;
  writeFile(path: string, contents: Uint8Array, options?: { canOwn: boolean }): void;
};

export type Pyodide = {
  FS: FileSystem;
  ERRNO_CODES: Record<string, number>;
  // biome-ignore lint/suspicious/noExplicitAny: it is whatever the Python module holds
  pyimport(name: string): any;
};

export function loadPyodide(options: object): Promise<Pyodide>;
