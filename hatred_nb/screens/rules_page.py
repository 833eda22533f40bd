"""The rules on one page, as the plain values that the page draws."""

from hatred_nb.i18n import N_, msg, say
from hatred_nb.lessons import summary, summary_classic
from hatred_nb.screens.protocol import Json

RULES_PAGES = {
    "hatred": (N_("Rules"), summary.PREFACE, summary.SECTIONS),
    "classic": (N_("Rules of the classic game"), summary_classic.PREFACE, summary_classic.SECTIONS),
    "skipbo": (N_("The Skip-Bo rules"), summary_classic.SKIPBO_PREFACE, summary_classic.SKIPBO_SECTIONS),
}


def rules_page(lang: str, preset: str) -> Json:
    ruling = say(msg("Ruling"), lang)
    heading, preface, parts = RULES_PAGES[preset]
    sections = [
        {
            "title": say(msg(title), lang),
            "rules": [
                {"text": say(msg(rule.text), lang), "mark": ruling if rule.ruling else None} for rule in rules
            ],
        }
        for title, rules in parts.items()
    ]
    return {
        "title": say(msg(heading), lang),
        "article": {"preface": say(msg(preface), lang), "sections": sections},
    }
