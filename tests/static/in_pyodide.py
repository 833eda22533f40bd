"""Calling a function of this project under real Pyodide, in Node, for the tests and the benchmarks."""

import json
import subprocess
from pathlib import Path

from hatred_nb.static.downloads import lite_wheels, numpy_wheel, pyodide_folder

LIBRARIES = ("joblib", "tqdm", "cloudpickle", "gymnasium", "farama", "typing_extensions")


def in_pyodide(function, *arguments):
    """Its module may import only numpy, the LIBRARIES and this project. Arguments and the result travel as JSON."""
    module = function.__globals__["__spec__"].name  # its own name, even if it was run with python -m
    task = {
        "pyodide": str(pyodide_folder()),
        "wheels": [
            str(numpy_wheel()),
            *(str(wheel) for wheel in lite_wheels() if wheel.name.startswith(LIBRARIES)),
        ],
        "project": str(Path(__file__).parents[2]),
        "function": f"{module}:{function.__name__}",
        "arguments": json.dumps(arguments),
    }
    command = ["node", str(Path(__file__).with_name("pyodide.mjs"))]
    done = subprocess.run(command, input=json.dumps(task), capture_output=True, encoding="utf-8", timeout=900)
    assert done.returncode == 0, done.stderr[-4000:]
    return json.loads(done.stdout)
