"""The manual's examples run, and its links lead somewhere."""

import re

import pytest

import generator
from generator import InputError, generate, grade
from tests.support.command_line import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def test_each_step_of_the_walkthrough_generates_and_the_last_is_a_sound_task(tmp_path):
    path, text = tmp_path / "dog.yaml", ""
    for block in blocks("docs/walkthrough.md", "yaml"):
        path.write_text(text := text + block)
        clip = generate(path)
    bundle = clip.save(tmp_path / "dog", video=False)
    assert grade(bundle, bundle / "gold/solution.xml").score == 100
    assert grade(bundle, bundle / "task/start.xml").score == 0
    path.write_text(text.replace(", needs: [merged]", "").replace("{between: [3.5, 4.5]}", "4"))
    with pytest.raises(InputError, match="start"):
        generate(path, overrides={"extras.walker": None, "frames": 101})


@pytest.mark.parametrize("page", ["README.md", "docs/generating.md"])
def test_the_python_example_holds(page):
    (example,) = blocks(page, "python")
    assert "assert" in example
    exec(example, {})


def _anchors(page):
    text = re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)
    titles = re.findall(r"^#+ (.*)", text, re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings_that_exist(page):
    for path, anchor in re.findall(
        r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text("utf-8")
    ):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in _anchors(target), f"{path}#{anchor}"


def test_the_readme_leads_to_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []


def test_every_public_name_exists_and_is_in_the_manual():
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    for name in generator.__all__:
        assert getattr(generator, name) is not None
        assert name in manual, name
