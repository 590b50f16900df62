/** `.ci/build-app` writes release.js. Sizes are in bytes, as downloaded. */

/** The gzipped files that Python needs to start. */
export const bundles: Record<
  "python.bin" | "standard-library.bin" | "libraries.bin" | "gourdian.bin",
  number
>;

/** The shipped weights, by their paths among Python's packages. Each is downloaded as weights/NAME. */
export const weights: Record<string, number>;

/** The "info" of Pyodide's lock file, which it checks. The file's list of packages is not needed. */
export const lockInfo: object;
