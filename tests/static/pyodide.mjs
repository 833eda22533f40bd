// Runs a Python function under Pyodide. The task comes as JSON on standard input, and the result leaves as JSON.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const task = JSON.parse(readFileSync(0, "utf8"));
const { loadPyodide } = await import(pathToFileURL(join(task.pyodide, "pyodide.mjs")).href);
const pyodide = await loadPyodide({ indexURL: task.pyodide, stdout: console.error });
for (const wheel of task.wheels) pyodide.unpackArchive(new Uint8Array(readFileSync(wheel)), "wheel");
pyodide.FS.mkdir("/project");
pyodide.FS.mount(pyodide.FS.filesystems.NODEFS, { root: task.project }, "/project");
const run = pyodide.runPython(`
import json, pkgutil, sys

sys.dont_write_bytecode = True
sys.path.insert(0, "/project")
from hatred_nb.static.lite_kernel import prepare

prepare()
lambda name, arguments: json.dumps(pkgutil.resolve_name(name)(*json.loads(arguments)))
`);
try {
  process.stdout.write(run(task.function, task.arguments));
} catch (error) {
  console.error(error.message); // Node would print the whole of Pyodide's one line of source
  process.exitCode = 1;
}
