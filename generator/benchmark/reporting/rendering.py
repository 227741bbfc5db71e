"""Filling the report's templates. Each page holds its own style, so it can be sent alone."""

from importlib.resources import files

from markupsafe import Markup

from generator.base.text import printable
from generator.base.version import __version__
from generator.pages.pages import templates

_PACKAGE = "generator.benchmark.reporting"


def rendered(template: str, **values: object) -> str:
    style = Markup(files(_PACKAGE).joinpath("static/report.css").read_text("utf-8"))
    page = templates(_PACKAGE, _shown).get_template(template)
    return page.render(values, style=style, version=__version__)


def _shown(value: object) -> object:
    return printable(value) if type(value) is str else value
