"""Do ahead of time what the first visitor to Statistics would wait for: python -m hatred_nb.server.warm_up"""

from importlib import import_module

if __name__ == "__main__":
    from hatred_nb.fast.simulator import compile_simulator

    compile_simulator()
    import_module("matplotlib.font_manager")  # lists the system's fonts, once
