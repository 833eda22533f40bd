"""Compiles every kernel into numba's cache, a style on each core, so that no test waits for the compiler."""

import pkgutil
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from importlib import import_module

from hatred_nb.engine.rules import CHOICES
from hatred_nb.fast.kernels.compiling import EntryPoint


def compile_style(style: str) -> None:
    package = import_module(f"hatred_nb.fast.{style}.kernels")
    names = [module.name for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}.")]
    for module in map(import_module, [*names, f"tools.training.{style}"]):
        for name, value in vars(module).items():
            if isinstance(value, EntryPoint):
                value.load(partial(print, f"Compiling {module.__name__}.{name}\n", end="", flush=True))


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        list(pool.map(compile_style, CHOICES["style"]))
