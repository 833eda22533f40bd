"""``hatred voila``: stock Voilà on the site's notebook, as ``voila notebooks/app.ipynb`` runs it in a clone."""

from collections.abc import Sequence

from voila.app import Voila

from hatred_nb.server.paths import notebooks_folder, prefer_our_jupyter_files


def open_voila(arguments: Sequence[str]) -> None:
    prefer_our_jupyter_files()
    notebooks = notebooks_folder()  # voila.json lies beside it
    Voila.launch_instance(
        [str(notebooks / "app.ipynb"), *arguments], config_file_paths=[str(notebooks.parent)]
    )
