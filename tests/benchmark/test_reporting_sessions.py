"""What a report adds for attempts that were made in a session."""

import csv

import pytest

from generator import InputError, report
from tests.benchmark.session_results import begin_run, keep_attempt
from tests.benchmark.test_reporting import Tags
from tests.benchmark.tiny_tasks import SECRET, saved


@pytest.fixture(scope="module")
def bundles(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sessions") / "bundles"
    return [saved(folder, name, seed) for name, seed in (("alpha", 7), ("beta", SECRET))]


def test_progress_steps_tokens_and_time_are_means_over_attempts(bundles, tmp_path):
    run = tmp_path / "results/model/1"
    keep_attempt(bundles[0], run, steps=2, tokens=1000, seconds=10, computer_tool="plain")
    keep_attempt(bundles[1], run, solved=False, steps=6, tokens=4000, seconds=30, ending="budget")
    made = report(bundles[0].parent, tmp_path / "results", out=tmp_path / "results/report")
    agent = made.summary["agents"]["model"]
    keys = ("mean_progress", "mean_steps", "mean_tokens", "mean_seconds", "out_of_steps")
    assert [agent[key] for key in keys] == [0.5, 4, 2500, 20, 1]
    assert "| 4 | 2,500 | 20 | 1 | plain |" in made.as_markdown()
    assert "in CVAT under protocol 1" in made.as_markdown()
    assert [row["tokens"] for row in csv.DictReader(made.as_csv().splitlines())] == ["1000", "4000"]
    assert "50.0% with 2,500 tokens" in (tmp_path / "results/report/index.html").read_text()
    assert list(report(bundles[0].parent, tmp_path / "results").summary["agents"]) == ["model"]


def test_guessable_seeds_are_marked(bundles, tmp_path):
    keep_attempt(bundles[0], tmp_path / "model/1")
    made = report(bundles[0].parent, tmp_path)
    assert [id.partition("-")[0] for id in made.summary["guessable"]] == ["alpha"]
    assert "Guessable seeds: 1 of 2 instances" in made.as_markdown()
    assert "Guessable" not in report(bundles[1], tmp_path).as_markdown()


def test_two_protocols_are_not_mixed(bundles, tmp_path):
    keep_attempt(bundles[0], tmp_path / "old/1", protocol=1)
    keep_attempt(bundles[0], tmp_path / "new/1", protocol=2)
    with pytest.raises(InputError, match=r"old, run 1, has protocol 1, and new, run 1, has .* 2"):
        report(bundles[0], tmp_path)


def test_what_run_has_not_finished_or_could_not_offer_is_no_fail(bundles, tmp_path):
    for name in ("model", "cut-short"):
        begin_run(tmp_path / name / "1", beta="the tool has no flags")
    keep_attempt(bundles[0], tmp_path / "model/1")
    made = report(bundles[0].parent, tmp_path)
    agents = made.summary["agents"]
    assert {name: (a["attempts"], a["pending"]) for name, a in agents.items()} == {
        "model": (1, 0),
        "cut-short": (0, 1),
    }
    assert list(made.summary["tasks"]) == ["alpha"]
    assert "Left out: beta: the tool has no flags." in made.as_markdown()


def test_only_reviews_lead_to_the_steps_in_which_a_models_words_stay_text(bundles, tmp_path):
    keep_attempt(bundles[0], tmp_path / "results/model/1", said="<script>alert(1)</script>")
    out = tmp_path / "out"
    report(bundles[0], tmp_path / "results", out=out, reviews="all")
    (page,) = (out / link for link in Tags(out / "index.html").links if ".steps/" in link)
    steps = Tags(page)
    files = {page.parent / link.partition("#")[0] for link in steps.links if ":" not in link}
    assert "script" not in steps.tags and len(files) == 1 + 3
    assert all(file.is_file() for file in files)

    report(bundles[0], tmp_path / "results", out=out)
    assert not (out / "reviews").exists()
    assert all(link.startswith(("#", "data:")) for link in Tags(out / "index.html").links)


def test_a_damaged_record_is_named(bundles, tmp_path):
    keep_attempt(bundles[0], tmp_path / "model/1")
    (record,) = tmp_path.rglob("episode.json")
    record.write_text(record.read_text().replace('"cvat"', "7"))
    with pytest.raises(InputError, match=r"episode\.json: tool: "):
        report(bundles[0], tmp_path)
