// node smoke_test.mjs PYODIDE SITE: starts the site in the folder SITE as a browser would. See smoke_test.py.
import { pathToFileURL } from "node:url";

const [folder, site] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${folder}/pyodide.mjs`).href);
const pyodide = await loadPyodide({ indexURL: folder, env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/site", site);
pyodide.runPython("import sys; sys.path.insert(0, '/site'); import smoke_test_script; smoke_test_script.main()");
