"""The manual's links lead somewhere, and it leaves out no page, public name, key or flag."""

import re
from contextlib import suppress
from typing import get_args

from pydantic import BaseModel

import generator
from generator.base.kinds import Deferred, Kinds
from generator.cli import COMMANDS, main
from generator.scene.schema import Scene
from tests.manual.pages import PAGES, every_page, prose
from tests.support.command_line import ROOT

MANUAL = "\n".join(page.read_text("utf-8") for page in PAGES)


def links(page):
    """The file and the anchor of each link and picture, web addresses aside."""
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", prose(page)):
        yield ((page.parent / path).resolve() if path else page), anchor


def anchors(page):
    titles = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


@every_page
def test_links_lead_to_files_and_headings_that_exist(page):
    for target, anchor in links(page):
        assert target.exists(), target
        assert not anchor or anchor in anchors(target), f"{target}#{anchor}"


def test_the_readme_leads_to_the_index_and_that_to_every_page():
    readme, index = ROOT / "README.md", ROOT / "docs/README.md"
    assert (index, "") in links(readme)
    assert set(PAGES) - {target for target, _ in links(index)} == {readme, index}


def test_every_picture_is_shown():
    shown = {target for page in PAGES for target, _ in links(page)}
    assert set((ROOT / "docs/images").rglob("*.*")) - shown == set()


def test_every_public_name_is_in_the_manual():
    assert [name for name in generator.__all__ if not re.search(rf"\b{name}\b", MANUAL)] == []


def scene_words(hint, seen):
    """The keys of every model that a scene can hold, and the words that they allow."""
    if isinstance(hint, str):
        return {hint}
    if isinstance(hint, Kinds):
        inside = [hint.model(kind) for kind in hint.shipped]
    elif isinstance(hint, Deferred):
        inside = [hint.model()]
    elif isinstance(hint, type) and issubclass(hint, BaseModel) and hint not in seen:
        seen.add(hint)
        fields = hint.model_fields.items()
        inside = [x for key, f in fields for x in (f.alias or key, f.annotation, *f.metadata)]
    else:
        inside = get_args(hint)
    return {word for each in inside for word in scene_words(each, seen)}


def test_every_scene_key_and_flag_is_on_a_reference_page(capsys):
    reference = [page for page in PAGES if page.parent.name == "reference"]
    code = " ".join(re.findall(r"`+([^`]+)`+", "".join(p.read_text("utf-8") for p in reference)))
    wanted = scene_words(Scene, set())
    for command in COMMANDS:
        with suppress(SystemExit):
            main([command, "--help"])
        wanted |= {*re.findall(r"--[\w-]+", capsys.readouterr().out.split("\n\n")[0])}
    assert len(wanted) > 200
    assert sorted(wanted - {*re.findall(r"--[\w-]+|\w+", code)}) == []


def test_pages_named_in_the_code_exist():
    folders = ("generator", "examples", "measurements", "docs/figures")
    named = {
        (file.relative_to(ROOT).as_posix(), path)
        for folder in folders
        for file in (ROOT / folder).rglob("*.py")
        for path in re.findall(r"docs/[\w/-]+\.md", file.read_text("utf-8"))
    }
    assert named
    assert sorted(pair for pair in named if not (ROOT / pair[1]).exists()) == []
