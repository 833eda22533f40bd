"""The rules on one page."""

from hatred_nb.i18n import N_, msg
from hatred_nb.lessons import summary, summary_classic
from hatred_nb.screens.elements import Article
from hatred_nb.screens.protocol import Text

RULES_PAGES = {
    "hatred": (N_("Rules"), summary.PREFACE, summary.SECTIONS),
    "classic": (N_("Rules of the classic game"), summary_classic.PREFACE, summary_classic.SECTIONS),
    "skipbo": (N_("The Skip-Bo rules"), summary_classic.SKIPBO_PREFACE, summary_classic.SKIPBO_SECTIONS),
}


def rules_page(preset: str) -> tuple[Text, Article]:
    """The title and the text."""
    heading, preface, parts = RULES_PAGES[preset]
    return msg(heading), {
        "preface": msg(preface),
        "sections": [
            {
                "title": msg(title),
                "rules": [
                    {"text": msg(rule.text), "mark": msg("Ruling") if rule.ruling else None} for rule in rules
                ],
            }
            for title, rules in parts.items()
        ],
    }
