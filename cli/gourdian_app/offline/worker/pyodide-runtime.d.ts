/** `.ci/build-app` copies Pyodide's pyodide.asm.mjs to pyodide-runtime.js. */

export default function createPyodideModule(settings: object): Promise<object>;
