"""The HTML. Each page is one file, with its style, script, data and pictures inside."""

import hashlib
from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import orjson
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from generator.formats.instructions import instruction_html
from generator.pages.cards import Card
from generator.pages.data import page_data
from generator.pages.subject import Subject

SIGNATURE = '<meta name="generator" content="gold-track-review">'
"""Near the top of every page. A file without it is never replaced."""

# They share one scope, and each uses only those before it.
_SCRIPTS = ("model", "player", "overlay", "lanes", "chart", "timeline", "inspector", "controls")


def review_page(subject: Subject, gallery: str | None = None) -> str:
    """`gallery` is the name of the file that the page leads back to."""
    data = orjson.dumps(page_data(subject), option=orjson.OPT_SERIALIZE_NUMPY).decode()
    return _render(
        "review",
        ("base", "review", "timeline"),
        _SCRIPTS,
        subject=subject,
        gallery=gallery,
        # With no "<" in it, nothing that a user typed can end the script element.
        data=Markup(data.replace("<", "\\u003c")),
        clip=subject.video and Markup(b64encode(subject.video.read_bytes()).decode()),
    )


def gallery_page(title: str, cards: Sequence[Card], graded: bool) -> str:
    tasks = [card for card in cards if card.counts] if graded else []
    return _render(
        "gallery", ("base", "gallery"), ("gallery",), title=title, cards=cards, tasks=tasks
    )


def _render(name: str, styles: Sequence[str], scripts: Sequence[str], **values: object) -> str:
    script = "\n".join(_static(f"{part}.js") for part in scripts)
    return (
        _templates()
        .get_template(f"{name}.html")
        .render(
            signature=Markup(SIGNATURE),
            style=Markup("\n".join(_static(f"{part}.css") for part in styles)),
            script=Markup(script),
            script_hash=b64encode(hashlib.sha256(script.encode()).digest()).decode(),
            **values,
        )
    )


@cache
def _static(name: str) -> str:
    return files("generator.pages").joinpath("static", name).read_text("utf-8")


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=PackageLoader("generator.pages"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["prose"] = lambda text: Markup(instruction_html(text))
    return environment
