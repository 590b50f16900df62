// Runs the application in Pyodide, as a browser would, to write its static files and first screens into SITE
// and its compiled templates into PACKAGES. Usage: node pages.mjs PYODIDE PACKAGES SITE HEAD PREFIX

import { pathToFileURL } from "node:url";

const [runtime, packages, site, head, prefix] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`));
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/packages", packages);
pyodide.mountNodeFS("/site", site);
pyodide.pyimport("sys").path.append("/packages");
try {
  pyodide.runPython(
    `
from pathlib import Path
from gourdian_app.offline.templates import compile_templates
from gourdian_app.site import site_files

compile_templates()
for name, contents in site_files(head, prerender=True, prefix=prefix).items():
    path = Path("/site", name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(contents)
`,
    { globals: pyodide.toPy({ head, prefix }) },
  );
} catch (fault) {
  console.error(fault.message);
  process.exit(1);
}
