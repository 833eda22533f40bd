"""The plots of the static site's Statistics, drawn by the code that draws the live page's."""

import json

from hatred_nb.export.archives import Files
from hatred_nb.export.worker import CONTENT, exhibit_name
from hatred_nb.i18n import LANGUAGES, say
from hatred_nb.screens.statistics import EXPERIMENTS, StoredPlots, play


def exhibit_files() -> Files:
    from hatred_nb.stats.plot.overview import answer, pictures

    files = {}
    for experiment in EXPERIMENTS:
        results = play(experiment, is_shared=True, on_compile=lambda: None)
        for lang in LANGUAGES:
            exhibit = StoredPlots(len(results), say(answer(results), lang), pictures(results, lang))
            files[f"{CONTENT}/{exhibit_name(experiment, lang)}"] = json.dumps(
                exhibit, ensure_ascii=False
            ).encode()
    return files
