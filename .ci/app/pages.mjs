// Writes the application's static files and first screens, by running it in Pyodide as a browser would.
// Usage: node pages.mjs PYODIDE FOLDER HEAD PREFIX. FOLDER has Python's packages/, and gets site/.

import { pathToFileURL } from "node:url";

const [runtime, folder, head, prefix] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`));
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/build", folder);
pyodide.pyimport("sys").path.append("/build/packages");
try {
  pyodide.runPython(
    `
from pathlib import Path
from gourdian_app.site import site_files

for name, contents in site_files(head, prerender=True, prefix=prefix).items():
    path = Path("/build/site", name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(contents)
`,
    { globals: pyodide.toPy({ head, prefix }) },
  );
} catch (fault) {
  console.error(fault.message);
  process.exit(1);
}
