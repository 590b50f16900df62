"""The host that needs no server: Pyodide in a worker, with the games in the browser's storage.

`.ci/build-app` makes a static site of it. `host.js` runs beside the application's scripts, `worker/` runs
Python and the storage, and `service-worker.js` keeps the site's files for use with no network.
"""
