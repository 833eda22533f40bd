"""The rules on one page, as the plain values that the page draws."""

from hatred_nb.i18n import msg, say
from hatred_nb.lessons import summary
from hatred_nb.widgets.component import Json


def rules_page(lang: str) -> Json:
    ruling = say(msg("Ruling"), lang)
    sections = [
        {
            "title": say(msg(title), lang),
            "rules": [
                {"text": say(msg(rule.text), lang), "mark": ruling if rule.ruling else None} for rule in rules
            ],
        }
        for title, rules in summary.SECTIONS.items()
    ]
    return {
        "title": say(msg("Rules"), lang),
        "article": {"preface": say(msg(summary.PREFACE), lang), "sections": sections},
    }
