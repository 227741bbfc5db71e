"""What was released keeps working. The files in format_*/ are never regenerated or edited."""

from pathlib import Path

import pytest

from generator import evaluate, generate, grade, read_annotation, review, verify
from generator.formats.bundle import FORMAT_VERSION

HERE = Path(__file__).parent
UPPER = [[10 + 4 * f, 14, 40 + 4 * f, 38] for f in range(26)]
LOWER = [[120 - 4 * f, 58, 150 - 4 * f, 82] for f in range(26)]
POST = list(range(8, 20))

every_format = pytest.mark.parametrize(
    "stored", [HERE / f"format_{n}" for n in range(1, FORMAT_VERSION + 1)], ids=lambda p: p.name
)


@every_format
def test_a_stored_scene_file_gives_its_arithmetic_answer(stored):
    gold = generate(stored / "scene.yaml").gold
    assert (gold["upper"].boxes.tolist(), gold["lower"].boxes.tolist()) == (UPPER, LOWER)
    assert gold["upper"].occluded.nonzero()[0].tolist() == POST


@every_format
def test_a_stored_bundle_verifies_and_reads_whole(stored):
    outcome = verify(stored / "bundle")
    assert (outcome.problems, outcome.checked) == ((), ("checksums", "frames", "certification"))
    upper, lower = read_annotation(stored / "bundle").tracks
    assert (upper.boxes.tolist(), lower.boxes.tolist()) == (UPPER, LOWER)
    assert upper.frames[upper.occluded].tolist() == POST


@every_format
def test_a_stored_bundle_grades_scores_and_is_reviewed(stored, tmp_path):
    bundle = stored / "bundle"
    assert grade(bundle, bundle / "gold/solution.xml").score == 100
    assert grade(bundle, bundle / "task/start.xml").score == 0
    # Swapped half way, each track holds half of either crate.
    assert evaluate(bundle, bundle / "task/start.xml")["combined"]["IDF1"] == 0.5
    page = review(bundle, bundle / "task/start.xml", out=tmp_path / "page")
    assert "change places half way" in page.read_text("utf-8")
