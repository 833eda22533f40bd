"""Sphinx's settings for the manual. Its source folder is the top of the repository, so that links work on GitHub too."""

import inspect

from ipywidgets import Widget
from sphinx.application import Sphinx
from sphinx.util.inspect import stringify_signature

import hatred_nb as hn

project, release = "hatred-nb", hn.__version__
copyright = "the hatred-nb contributors"
extensions = ["myst_nb", "sphinx.ext.autodoc", "sphinx_copybutton"]

root_doc = "docs/index"
include_patterns = ["*.md", "docs/*.md", "docs/*.ipynb", "notebooks/[0-9]*.ipynb"]
exclude_patterns = [".*", "build", "hatred_nb", "node_modules", "site", "tests"]
myst_heading_anchors = 4

nb_execution_mode = "off"  # the notebooks hold their outputs, which nbval checks
# A page has no kernel, so it shows a widget's still picture.
nb_mime_priority_overrides = [("html", "application/vnd.jupyter.widget-view+json", None)]

autodoc_member_order = "alphabetical"
autodoc_typehints = "none"
autodoc_inherit_docstrings = add_module_names = False
toc_object_entries_show_parents = "hide"
copybutton_prompt_text = r">>> |\.\.\. "
copybutton_prompt_is_regexp = True

html_theme = "furo"
html_title = "Hatred and Malice"
html_favicon = "../hatred_nb/server/jupyter/voila/templates/hatred/icon.svg"
templates_path = ["templates"]
html_extra_path = ["index.html"]
html_copy_source = html_show_copyright = False
html_theme_options = {
    "light_css_variables": {"color-brand-primary": "#17603f", "color-brand-content": "#17603f"},
    "dark_css_variables": {"color-brand-primary": "#6fd3a1", "color-brand-content": "#6fd3a1"},
}

# The reference knows hn.compare as hatred_nb.compare, so the search leaves "hn." out of a query.
_SPLIT_QUERY = (
    r"""var splitQuery = (query) => query.replace(/\bhn\./g, "").match(/[\p{L}\p{N}_]+/gu) ?? [];"""
)


def _widget_signature(
    app: Sphinx, what: str, name: str, thing: object, *_: object
) -> tuple[str, None] | None:
    """Gives a widget the arguments of its ``__init__``, where autodoc would show those of traitlets' ``__new__``."""
    if not (isinstance(thing, type) and issubclass(thing, Widget)):
        return None
    own = list(inspect.signature(thing.__init__).parameters.values())[1:]
    return stringify_signature(inspect.Signature(own), show_annotation=False), None


def setup(app: Sphinx) -> None:
    app.connect("autodoc-process-signature", _widget_signature)
    app.add_js_file(None, body=_SPLIT_QUERY)
