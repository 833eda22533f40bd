// node rehearsal.mjs PYODIDE STAGE: starts the site that lies in STAGE as a browser would. See rehearsal.py.
import { pathToFileURL } from "node:url";

const [folder, stage] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${folder}/pyodide.mjs`).href);
const pyodide = await loadPyodide({ indexURL: folder, env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/stage", stage);
pyodide.runPython("import sys; sys.path.insert(0, '/stage'); import on_stage; on_stage.main()");
