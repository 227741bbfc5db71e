"""Where `review` writes, and what it refuses. browser/ looks at the pages themselves."""

import json
import re
import shutil

import pytest

from generator import InputError, OutputError, generate, review
from tests.support.command_line import run
from tests.support.sample_scenes import behind_wall


@pytest.fixture
def bundle(tmp_path):
    return generate(behind_wall()).save(tmp_path / "outputs" / "wall", video=False)


def data_of(page):
    return json.loads(re.search(r'type="application/json">(.*?)</script>', page.read_text())[1])


def test_the_page_goes_beside_the_bundle_and_leaves_it_alone(bundle):
    before = sorted(bundle.rglob("*"))
    done = run(bundle.parent, "review", "wall")
    assert (done.returncode, done.stdout.strip()) == (0, "wall.review.html")
    assert sorted(bundle.rglob("*")) == before
    gold = data_of(bundle.parent / "wall.review.html")["layers"][0]["tracks"][0]
    assert gold["shown"] == [[0, 8], [12, 19]] and gold["boxes"][:4] == [2, 35, 18, 45]


@pytest.mark.parametrize("place", ["task", "task/page.html", "task/deep/er", "../link"])
def test_a_page_never_lands_in_task(bundle, place):
    (bundle.parent / "link").symlink_to(bundle / "task")
    with pytest.raises(InputError, match="which the annotator sees"):
        review(bundle, out=bundle / place)
    assert not list((bundle / "task").rglob("*.html"))


def test_it_replaces_its_own_page_and_no_other_file(bundle):
    mine = review(bundle)
    assert review(bundle) == mine
    mine.write_text("my notes")
    with pytest.raises(OutputError, match="is not a review page"):
        review(bundle)
    assert mine.read_text() == "my notes"


def test_a_gallery_survives_a_damaged_bundle_and_a_missing_export(bundle, tmp_path):
    shutil.copytree(bundle, bundle.with_name("broken"))
    (bundle.with_name("broken") / "gold" / "tracks.json").write_text("{}")
    (tmp_path / "results").mkdir()
    index = review(bundle.parent, tmp_path / "results").read_text()
    assert "tracks.json: missing or changed" in index and "no export" in index
    pages = sorted(page.name for page in bundle.parent.glob("*.html"))
    assert pages == ["index.html", "wall.review.html"]


def test_a_card_without_an_export_gives_both_names_that_one_may_have(tmp_path):
    generate(behind_wall()).save(tmp_path / "outputs" / "wall-7")
    (tmp_path / "results").mkdir()
    index = review(tmp_path / "outputs", tmp_path / "results").read_text()
    assert re.search(r"file is named scene-standard-[0-9a-f]{10} or wall-7<", index)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["absent"], "absent"),
        (["wall/task"], "neither a bundle nor a folder that holds bundles"),
        (["wall", "absent.xml"], "absent.xml"),
        (["wall", "wall/task/instruction.md"], "instruction.md"),
        (["wall", "--user", "1"], "need an export"),
    ],
)
def test_bad_input_gets_one_line_and_no_page(bundle, arguments, words):
    done = run(bundle.parent, "review", *arguments)
    assert done.returncode == 2 and words in done.stderr and done.stderr.count("\n") == 1
    assert not list(bundle.parent.rglob("*.html"))


def test_a_page_and_a_gallery_never_replace_each_other(bundle):
    outputs = bundle.parent
    first = review(outputs), review(bundle), review(outputs, out=outputs / "other run.html")
    names = ["wall.review-2.html", "wall.review-3.html", "wall.review.html"]
    assert (review(outputs), review(bundle), review(outputs, out=first[2])) == first
    assert sorted(page.name for page in outputs.glob("wall*.html")) == names
    assert first[1].name == names[0] and f'"./{names[1]}"' in first[2].read_text()
    first[0].unlink()
    assert review(bundle).name == names[2]
