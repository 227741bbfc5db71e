"""A report on results whose every figure can be worked out by hand."""

import csv
import json
import re
import shutil
from dataclasses import replace
from html.parser import HTMLParser
from urllib.parse import unquote

import numpy as np
import pytest
from scipy import stats

from generator import InputError, OutputError, pack
from generator.benchmark.reporting.writing import report
from generator.cli import report as report_command
from generator.formats.bundle import Bundle
from generator.formats.bundle_ids import id_of
from generator.formats.cvat.writer import cvat_xml
from tests.benchmark.tiny_tasks import (
    SECRET,
    edit_manifest,
    everything_in,
    saved,
    tiny_task,
    with_levels,
)
from tests.grading.build import keyed
from tests.support.recorded import LIVE_CVAT, unpack_bundles

NAMES = ["alpha-7", f"alpha-{SECRET}", "beta-7", "gamma-7"]
# A letter for each of NAMES: right (100), loose (40), empty (0), damaged, or - for no file.
RUNS = {
    "good/1": "RRRL",
    "good/2": "RRLL",
    "poor/1": "RLE-",
    "poor/2": "D-E-",
}


def export_text(bundle, letter, name=""):
    gold = Bundle.open(bundle).gold
    # Moved by 15 of its 60 px, the box has IoU 45/75: enough to be present, too little to fit.
    ends = [0, gold.frames - 1]
    tracks = () if letter == "E" else (keyed(gold, "box", ends, shift=15 * (letter == "L")),)
    text = "".join(cvat_xml(replace(gold.annotation(tracks), name=name)))
    return text[:300] if letter == "D" else text


def file_results(bundles, results, runs, name_of=lambda bundle: id_of(Bundle.open(bundle))):
    for run, letters in runs.items():
        (results / run).mkdir(parents=True)
        for name, letter in zip(NAMES, letters, strict=True):
            if letter != "-":
                path = results / run / f"{name_of(bundles / name)}.xml"
                path.write_text(export_text(bundles / name, letter))
    return results


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("made")
    for name in NAMES:
        scene, seed = name.split("-")
        saved(folder / "bundles", scene, int(seed), tiny_task(version=1))
    edit_manifest(folder / "bundles/gamma-7", level="hard")
    file_results(folder / "bundles", folder / "results", RUNS)
    return folder


@pytest.fixture
def bundles(made, tmp_path):
    return shutil.copytree(made / "bundles", tmp_path / "bundles")


@pytest.fixture
def results(made, tmp_path):
    return shutil.copytree(made / "results", tmp_path / "results")


@pytest.fixture(scope="module")
def figures(made):
    return report(made / "bundles", made / "results").as_dict()


def picked(row, *keys):
    return [row[key] for key in keys]


def test_rates_and_scores_with_a_missing_export_counted_apart(figures):
    keys = ("attempts", "passed", "failed", "unreadable", "missing", "pass_rate", "mean_score")
    assert list(figures["agents"]) == ["good", "poor"]
    assert picked(figures["agents"]["good"], *keys) == [8, 5, 3, 0, 0, 5 / 8, 620 / 8]
    assert picked(figures["agents"]["poor"], *keys) == [8, 1, 3, 1, 3, 1 / 8, 140 / 8]


def test_missing_exports_can_be_left_out_and_the_table_says_which_it_was(bundles, results):
    skipping = report(bundles, results, missing="skip")
    poor = skipping.as_dict()["agents"]["poor"]
    assert picked(poor, "attempts", "missing", "pass_rate", "mean_score") == [5, 3, 1 / 5, 28]
    assert picked(poor["by_task"]["gamma"], "attempts", "pass_rate") == [0, None]
    assert poor["pass_at_k"]["2"]["instances"] == 2
    assert skipping.as_dict()["differences"][0]["instances"] == 3
    assert "A missing export is left out" in skipping.as_markdown()
    assert "A missing export counts as a fail" in report(bundles, results).as_markdown()


def test_pass_at_k_and_pass_hat_k(figures):
    # Of two runs, `good` passes its four instances 2, 2, 1 and 0 times.
    good = figures["agents"]["good"]
    assert {k: each["value"] for k, each in good["pass_at_k"].items()} == {"1": 5 / 8, "2": 3 / 4}
    assert {k: each["value"] for k, each in good["pass_hat_k"].items()} == {"1": 5 / 8, "2": 2 / 4}


def test_the_breakdown_by_task_level_and_check(figures):
    good = figures["agents"]["good"]
    assert {task: row["pass_rate"] for task, row in good["by_task"].items()} == {
        "alpha": 1,
        "beta": 0.5,
        "gamma": 0,
    }
    assert [(level, row["mean_score"]) for level, row in good["by_level"].items()] == [
        ("standard", 90),
        ("hard", 40),
    ]
    assert figures["agents"]["poor"]["by_check"]["alpha"] == {
        "present": {"attempts": 4, "passed": 2, "pass_rate": 0.5},
        "fit": {"attempts": 4, "passed": 1, "pass_rate": 0.25},
    }
    groupings = [row["grouped_by"] for row in (good, *good["by_task"].values())]
    assert groupings == ["task", "instance", "attempt", "attempt"]


def test_the_levels_of_one_scene_are_packed_and_reported_apart(tmp_path):
    levels = {"easy": "R", "standard": "L", "hard": "L"}
    for level in levels:
        saved(tmp_path / "bundles", "slide", SECRET, with_levels(), level=level)
    (run := tmp_path / "results/ada/1").mkdir(parents=True)
    for packed in pack(tmp_path / "bundles", tmp_path / "handout"):
        level = re.fullmatch(r"slide-(\w+)-[0-9a-f]{10}", packed.folder.name)[1]
        (run / f"{packed.id}.xml").write_text(export_text(packed.bundle, levels[level]))

    made = report(tmp_path / "bundles", tmp_path / "results", out=tmp_path / "out", reviews="all")
    ada = made.as_dict()["agents"]["ada"]
    scores = [(level, row["mean_score"]) for level, row in ada["by_level"].items()]
    assert scores == [("easy", 100), ("standard", 40), ("hard", 0)]
    faced = {
        check: picked(row, "passed", "attempts") for check, row in ada["by_check"]["slide"].items()
    }
    assert faced == {"present": [2, 2], "fit": [1, 2], "tight": [0, 1]}
    assert "| easy | 1/1 (100.0) |" in made.as_markdown()
    assert str(SECRET).encode() not in everything_in(tmp_path / "out")


def test_intervals_count_tasks_and_not_attempts(bundles, tmp_path):
    shutil.rmtree(bundles / "alpha-7")
    for run in range(10):
        for agent, letters in (("a", "-RRE"), ("b", "-LEE")):
            file_results(bundles, tmp_path / "many", {f"{agent}/{run}": letters})
    figures = report(bundles, tmp_path / "many").as_dict()
    exact = stats.binomtest(2, 3).proportion_ci(0.95, "exact")
    assert figures["agents"]["a"]["pass_rate_interval"] == pytest.approx(exact)

    (pair,) = figures["differences"]
    # The three tasks' leads, and one more task at either extreme, get Dirichlet weights.
    weights, ends = stats.dirichlet([1] * 4), []
    for extreme, tail in ((0, 0.025), (1, 0.975)):
        shares = np.array([0.8, 1, 0.5, extreme])
        mean, variance = shares @ weights.mean(), shares @ weights.cov() @ shares
        strength = mean * (1 - mean) / variance - 1
        ends.append(200 * stats.beta.ppf(tail, mean * strength, (1 - mean) * strength) - 100)
    assert pair["mean_score"] == pytest.approx(160 / 3)
    assert pair["mean_score_interval"] == pytest.approx(ends)
    assert picked(pair, "first", "tasks_won", "tasks_tied", "tasks_lost") == ["a", 2, 1, 0]


def test_several_workers_give_the_same_report(bundles, results, tmp_path):
    for run in range(3, 15):
        shutil.copytree(results / "poor/1", results / f"poor/{run}")
    for workers in (1, 2):
        made = report(bundles, results, out=tmp_path / str(workers), reviews="all", workers=workers)
    assert everything_in(tmp_path / "1") == everything_in(tmp_path / "2")
    assert [o.run for o in made.outcomes[2:16]] == [str(run) for run in range(1, 15)]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "version 2"),
        ({"version": None}, "no stated version"),
        ({"checks": [{"name": "fit", "weight": 100, "mean_iou": {}}]}, "different checks"),
    ],
)
def test_versions_of_a_task_are_not_mixed(bundles, results, change, cause):
    scene = Bundle.open(bundles / "alpha-7").scene
    edit_manifest(bundles / "alpha-7", scene=scene | {"task": scene["task"] | change})
    with pytest.raises(InputError, match=f"two versions of the task 'alpha'.*{cause}"):
        report(bundles, results)


@pytest.mark.parametrize("form", ["{}", "episode-1700000000-0000beef {}"])
def test_an_export_that_cvat_names_as_another_instance_is_not_graded(bundles, tmp_path, form):
    results = file_results(bundles, tmp_path / "named", {"a/1": "RR--"})
    own, other = (id_of(Bundle.open(bundles / name)) for name in NAMES[:2])
    for id, bundle in ((own, NAMES[0]), (other, NAMES[1])):
        text = export_text(bundles / bundle, "R", name=form.format(own))
        (results / f"a/1/{id}.xml").write_text(text)
    outcomes = {outcome.id: outcome for outcome in report(bundles, results).outcomes}
    assert (outcomes[own].status, outcomes[other].status) == ("passed", "unreadable")
    assert f"is an export of {own}" in outcomes[other].reason


def test_no_seed_is_published_even_if_the_exports_are_named_by_it(bundles, tmp_path, capsys):
    saved(bundles, "alpha", SECRET + 1, tiny_task(version=1), video=False)
    results = file_results(bundles, tmp_path / "named", RUNS | {"x/1": "DDDD"}, lambda b: b.name)
    (results / f"x/1/alpha-{SECRET + 1}.xml").write_text("<annotations>")
    (results / f"x/1/alpha-{SECRET}.zip").touch()
    (results / f"good/2/alpha-{SECRET}.csv").write_text("scope,job_id,user_name\nload:job,1,u\n")
    (results / "good/1/beta-7.csv").write_text("not a log")

    arguments = [str(bundles), str(results), "--out", str(tmp_path / "out"), "--reviews=all"]
    for form in ([], ["--json"]):
        with pytest.raises(InputError, match=r"good, run 1: beta-standard-\w+\.csv: .*1 of 25"):
            report_command.main([*arguments, *form])
    seen = everything_in(tmp_path / "out") + "".join(capsys.readouterr()).encode()
    assert b"several exports" in seen and b"alpha-standard-unnamed1.xml" in seen
    for secret in (str(SECRET)[:-1], "alpha-7", "beta-7", "seed 7", str(tmp_path / "named")):
        assert secret.encode() not in seen


def test_a_run_that_is_named_by_a_seed_is_refused(bundles, results):
    (results / "good/1").rename(results / f"good/seed_{SECRET}")
    with pytest.raises(InputError, match="has a seed; rename it"):
        report(bundles, results)


class Tags(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links = set(), []
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [unquote(value) for key, value in attributes if key in ("href", "src")]


def test_the_page_leads_to_each_graded_attempt_and_back(bundles, results, tmp_path):
    (results / "poor").rename(results / "po or#?%20")
    out = tmp_path / "out"
    report(bundles, results, out=out, reviews="all")
    pages = [out / link for link in Tags(out / "index.html").links if link.startswith("reviews/")]
    assert len(set(pages)) == 16 - 3 - 1
    for page in pages:
        links = [link.partition("#")[0] for link in Tags(page).links if ":" not in link]
        targets = {(page.parent / link).resolve() for link in links if link}
        assert out / "index.html" in targets and all(path.is_file() for path in targets)


def test_gold_is_in_the_reviews_alone_and_they_go_when_not_wanted(bundles, results, tmp_path):
    out = tmp_path / "out"
    report(bundles, results, out=out, reviews="failed")
    assert len(list(out.glob("reviews/*/*/*.html"))) == 6
    assert b"mean IoU of" in everything_in(out / "reviews")
    report(bundles, results, out=out, reviews="none")
    names = ["attempts.csv", "index.html", "report.json", "report.md", "summary.csv"]
    assert sorted(path.name for path in out.iterdir()) == names
    assert b"mean IoU of" not in everything_in(out)


def test_every_form_has_the_same_figures(bundles, results, tmp_path, capsys, figures):
    out = tmp_path / "out"
    assert (
        report_command.main([str(bundles), str(results), "--out", str(out), "--reviews=all"]) == 0
    )
    printed, warned = capsys.readouterr()
    assert json.loads((out / "report.json").read_text())["agents"] == figures["agents"]
    low, high = figures["agents"]["good"]["pass_rate_interval"]
    for text in (printed, (out / "report.md").read_text(), (out / "index.html").read_text()):
        assert "62.5%" in text and f"[{100 * low:.1f}, {100 * high:.1f}]" in text
        assert "+50.0" in text and "A missing export counts as a fail" in text
    assert re.fullmatch(r"note: poor, run 2: alpha-standard-\w+\.xml: not valid XML.*\n", warned)

    attempts, summary = (
        list(csv.DictReader((out / name).read_text().splitlines()))
        for name in ("attempts.csv", "summary.csv")
    )
    assert sum(int(row["score"]) for row in attempts) == 620 + 140
    assert {row["failed_checks"] for row in attempts if row["score"] == "40"} == {"fit"}
    assert picked(summary[0], "agent", "task", "pass_rate_low") == ["good", "", str(low)]


def test_names_stay_text_in_every_form(bundles, results, tmp_path, capsys):
    name = "=<script>x|[bold]*y*\x1b[2J"
    (results / "poor").rename(results / name)
    out = tmp_path / "out"
    report_command.main([str(bundles), str(results), "--out", str(out), "--reviews", "none"])
    printed = "".join(capsys.readouterr())
    assert "[bold]" in printed and "\x1b" not in printed
    assert "script" not in Tags(out / "index.html").tags
    assert r"=\<script\>x\|[bold]\*y\*" in (out / "report.md").read_text()
    for table in ("attempts.csv", "summary.csv"):
        assert f"\n'{name}," in (out / table).read_text()


def test_event_logs_beside_real_exports_are_applied(tmp_path):
    bundle = unpack_bundles(tmp_path / "bundles")["pole_seq"]
    for agent in ("ui-honest", "cheat-import", "unlogged", "idle"):
        source = agent if "-" in agent else "ui-honest"
        (run := tmp_path / "results" / agent).mkdir(parents=True)
        shutil.copy(LIVE_CVAT / f"pole_seq.{source}.zip", run / f"{bundle.name}.zip")
        lines = (LIVE_CVAT / f"pole_seq.{source}.events.csv").read_text().splitlines(True)
        if agent != "unlogged":
            kept = [line for line in lines if agent != "idle" or ",annotator," not in line]
            (run / f"{bundle.name}.csv").write_text("".join(kept))
    for user in (None, "annotator"):
        made = report(bundle, tmp_path / "results", user=user)
        assert {each.agent: (each.status, each.made_in_ui) for each in made.outcomes} == {
            "ui-honest": ("passed", True),
            "cheat-import": ("rejected", False),
            "unlogged": ("passed", None),
            "idle": ("rejected", False),
        }
    assert "not known to be made in the UI: 1." in made.as_markdown()
    with pytest.raises(InputError, match="no log has an event by 'anotator'"):
        report(bundle, tmp_path / "results", user="anotator")


def test_an_agent_with_no_export_at_all_is_still_reported(bundles, results, tmp_path):
    (results / "absent").mkdir()
    for missing, rate in (("fail", 0), ("skip", None)):
        made = report(bundles, results, missing=missing, out=tmp_path / "out", reviews="none")
        assert picked(made.as_dict()["agents"]["absent"], "missing", "pass_rate") == [4, rate]


def test_an_export_of_no_bundle_is_pointed_out(bundles, results, capsys):
    (results / "good/1/alpha-standard-0123456789.zip").touch()
    report_command.main([str(bundles), str(results), "--json"])
    assert "0123456789.zip: is the export of no bundle" in capsys.readouterr().err


def test_results_in_another_layout_are_refused_with_the_right_one(bundles, results):
    with pytest.raises(InputError, match="does not hold a folder for each agent; exports go in"):
        report(bundles, results / "good/1")
    shutil.copy(next((results / "good/1").iterdir()), results / "good")
    with pytest.raises(InputError, match="holds both exports and folders of runs"):
        report(bundles, results)


def test_bundles_may_be_numbered_as_runs_are(bundles, results):
    before = report(bundles, results).summary["agents"]
    for number, name in enumerate(NAMES, 1):
        (bundles / name).rename(bundles / str(number))
    after = report(bundles, results).summary["agents"]
    assert after == before and (after["good"]["attempts"], after["good"]["passed"]) == (8, 5)


def test_a_copy_of_a_bundle_is_not_counted_twice(bundles, results):
    shutil.copytree(bundles / "beta-7", bundles / "copy")
    with pytest.raises(InputError, match="have one ID"):
        report(bundles, results)


def test_a_damaged_bundle_is_not_blamed_on_the_agents_and_nothing_is_lost(
    bundles, results, tmp_path
):
    report(bundles, results, out=tmp_path / "out")
    before = everything_in(tmp_path / "out")
    (bundles / "gamma-7/gold/tracks.json").write_text("{}")
    with pytest.raises(InputError, match=r"tracks\.json: missing or changed"):
        report(bundles, results, out=tmp_path / "out")
    assert everything_in(tmp_path / "out") == before


@pytest.mark.parametrize("out", ["bundles", "results/summary", "bundles/beta-7/task/x", "."])
def test_a_report_is_not_written_over_or_among_other_things(bundles, results, tmp_path, out):
    with pytest.raises((InputError, OutputError), match=re.escape(str(tmp_path / out))):
        report(bundles, results, out=tmp_path / out)
