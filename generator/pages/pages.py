"""The HTML, with its style, script, data and pictures."""

import hashlib
from base64 import b64encode
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib.resources import files

import orjson
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from generator.formats.instructions import instruction_html
from generator.grading.faults import Fault
from generator.pages.cards import Card
from generator.pages.data import Json, attempt_data, bundle_data
from generator.pages.failures import failures_of
from generator.pages.subject import Subject

SIGNATURE = '<meta name="generator" content="gold-track-review">'
"""Near the top of every page. It tells our pages from other files."""

# They share one scope, and each uses only those before it.
_SCRIPTS = (
    *("model", "failures", "player", "view", "tags", "overlay"),
    *("lanes", "chart", "timeline", "inspector", "controls", "address"),
)
_STYLES = ("base", "review", "timeline")


def review_page(subject: Subject, gallery: str | None = None) -> str:
    """One file that holds all it needs. `gallery` is the name of the file that it leads back to."""
    failures = failures_of(subject)
    bundle, attempt = bundle_data(subject), attempt_data(subject, failures)
    data = bundle | attempt | {"layers": bundle["layers"] + attempt["layers"]}
    inside = _inlined(_STYLES, _SCRIPTS)
    return _review(subject, failures, data, gallery=gallery, clip=_clip(subject), **inside)


def linked_page(subject: Subject, shared: str, back: tuple[str, str]) -> str:
    """A small page, one of many in a site, whose `shared_files` are in the folder at that address.

    `back` is the address and the name of the page that it leads back to.
    """
    failures = failures_of(subject)
    data = attempt_data(subject, failures)
    return _review(subject, failures, data, shared=shared.rstrip("/"), back=back)


def shared_files(subject: Subject) -> dict[str, str]:
    """By name. They are scripts, which are all that a page opened from disk may load as data."""
    bundle = _json(bundle_data(subject) | {"video": _clip(subject)})
    return {
        "review.css": _joined(_STYLES, "css"),
        "review.js": f'"use strict";\n{{\n{_joined(_SCRIPTS, "js")}}}\n',
        f"{subject.name}.bundle.js": f"globalThis.sharedBundle = {bundle};\n",
    }


def gallery_page(title: str, cards: Sequence[Card], graded: bool) -> str:
    tasks = [card for card in cards if card.counts] if graded else []
    inside = _inlined(("base", "gallery"), ("gallery",))
    return _render("gallery", title=title, cards=cards, tasks=tasks, **inside)


def _review(subject: Subject, failures: Mapping[str, Fault], data: Json, **values: object) -> str:
    frames = {check: fault.frame for check, fault in failures.items()}
    return _render("review", subject=subject, fault_frames=frames, data=_json(data), **values)


def _render(name: str, **values: object) -> str:
    template = templates("generator.pages").get_template(f"{name}.html")
    return template.render(signature=Markup(SIGNATURE), **values)


def _inlined(styles: tuple[str, ...], scripts: tuple[str, ...]) -> dict[str, str]:
    script = _joined(scripts, "js")
    return {
        "style": Markup(_joined(styles, "css")),
        "script": Markup(script),
        "script_hash": b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    }


def _json(data: Json) -> Markup:
    """With no "<" in it, nothing that a user typed can end the script element."""
    text = orjson.dumps(data, option=orjson.OPT_SERIALIZE_NUMPY).decode()
    return Markup(text.replace("<", "\\u003c"))


def _clip(subject: Subject) -> Markup | None:
    return Markup(b64encode(subject.video.read_bytes()).decode()) if subject.video else None


@cache
def _joined(parts: tuple[str, ...], suffix: str) -> str:
    folder = files("generator.pages") / "static"
    return "\n".join((folder / f"{part}.{suffix}").read_text("utf-8") for part in parts)


@cache
def templates(package: str, finalize: Callable[[object], object] | None = None) -> Environment:
    """Those of a package. `finalize` is applied to each value that they show."""
    environment = Environment(
        loader=PackageLoader(package),
        finalize=finalize,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["prose"] = lambda text: Markup(instruction_html(text))
    return environment
