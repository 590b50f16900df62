/** `.ci/build-app` writes release.js. */

/** The gzipped files that Python needs to start, with their sizes in bytes once unpacked. */
export const bundles: Record<"python.bin" | "libraries.bin" | "gourdian.bin", number>;

/** The sizes of the shipped weights, by their paths among Python's packages. Each is downloaded as weights/NAME. */
export const weights: Record<string, number>;

/** The "info" of Pyodide's lock file, which it checks. The file's list of packages is not needed. */
export const lockInfo: object;
