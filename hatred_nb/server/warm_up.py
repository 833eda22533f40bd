"""Do ahead of time what the first visitors would wait for: python -m hatred_nb.server.warm_up"""

from importlib import import_module

if __name__ == "__main__":
    from hatred_nb.fast.styles import compile_everything

    compile_everything()
    import_module("matplotlib.font_manager")  # lists the system's fonts, once
