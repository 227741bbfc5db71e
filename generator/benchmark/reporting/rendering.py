"""Filling the report's templates. Each page holds its own style, so it can be sent alone."""

from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from generator.base.text import printable
from generator.base.version import __version__


def rendered(template: str, **values: object) -> str:
    return _templates().get_template(template).render(values)


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("generator.benchmark.reporting"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    style = files(__package__).joinpath("static/report.css").read_text("utf-8")
    templates.globals |= {"style": Markup(style), "version": __version__}
    return templates
