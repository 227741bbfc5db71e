"""Climbing a ladder, and the estimate of how high an agent gets."""

from functools import cache

import numpy as np
import pytest
from scipy.special import expit

from generator import report
from generator.benchmark.ladders import climbed, reach
from tests.benchmark.session_results import begin_run, keep_attempt
from tests.benchmark.tiny_tasks import saved, tiny_task

RUNGS = range(1, 9)
# The chance of a pass so many rungs below the agent's reach. Each is a half at 0.
AGENTS = {
    "shallow": lambda below: expit(0.7 * below),
    "steep": lambda below: expit(5 * below),
    "work that doubles": lambda below: 0.5 ** (2.0**-below),
    "slips one time in ten": lambda below: 0.9 * expit(2 * below - np.log(0.8)),
}


@pytest.mark.parametrize(
    ("passed", "tried"),
    [([], [1, 2]), ([1], [1, 2, 3]), ([2, 4], [1, 2, 3, 4, 5, 6]), ([1, 7], [1, 2, 3])],
)
def test_a_ladder_is_left_after_two_rungs_in_a_row_without_a_pass(passed, tried):
    assert climbed(RUNGS, passed) == tried


@cache
def reach_of(passes, instances):
    tried = climbed(RUNGS, [rung for rung in RUNGS if passes[rung - 1]])
    shares = {r: [1] * n + [0] * (instances - n) for r, n in zip(RUNGS, passes, strict=True)}
    return reach({rung: each if rung in tried else [] for rung, each in shares.items()})


@pytest.mark.parametrize("instances", [1, 3, 10])
@pytest.mark.parametrize("agent", AGENTS)
def test_the_interval_holds_the_truth_and_the_estimate_is_near_it(agent, instances):
    random = np.random.default_rng(0)
    for truth in (1.5, 3, 4.3, 6, 7.5):
        draws = random.binomial(instances, AGENTS[agent](truth - np.array(RUNGS)), (400, 8))
        found = [reach_of(tuple(passes), instances) for passes in draws.tolist()]
        held = [(each.low or -99) <= truth <= (each.high or 99) for each in found]
        assert np.mean(held) >= 0.95, truth
        if instances == 10 and 3 <= truth <= 6:
            assert np.mean([each.value for each in found]) == pytest.approx(truth, abs=0.2)
            assert np.median([(each.high or 9) - (each.low or 0) for each in found]) < 2.5


def test_passing_or_failing_everything_gives_a_bound():
    value, low, high = reach_of((3,) * 8, 3)
    assert (value, high) == (None, None) and 7 < low <= 8
    value, low, high = reach_of((0,) * 8, 3)
    assert (value, low) == (None, None) and 1 <= high < 2
    assert reach({1: [], 2: []}) == (None, None, None)


@pytest.fixture(scope="module")
def ladder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ladder") / "bundles"
    data = tiny_task() | {"levels": {f"rung{n}": {"frames": 6 + n} for n in range(1, 6)}}
    return [saved(folder, "steps", 1, data, level=f"rung{n}") for n in range(1, 6)]


def test_the_report_gives_reach_and_shows_the_rest_as_not_tried(ladder, tmp_path):
    for agent, passes in {"low": [1, 0, 0], "top": [1] * 5, "killed": [1]}.items():
        begin_run(tmp_path / agent / "1")
        for bundle, solved in zip(ladder, passes, strict=False):
            keep_attempt(bundle, tmp_path / agent / "1", solved=solved)
    made = report(ladder[0].parent, tmp_path, out=tmp_path / "report")
    agents = made.summary["agents"]
    assert {name: (a["attempts"], a["pending"], a["not_tried"]) for name, a in agents.items()} == {
        "top": (5, 0, 0),
        "killed": (1, 2, 2),
        "low": (3, 0, 2),
    }
    low, top = (agents[name]["ladders"]["steps"] for name in ("low", "top"))
    assert 1 < low["reach"] < 2 and top["reach"] is top["reach_interval"][1] is None
    assert "| 1/1 | 0/1 | 0/1 | not tried | not tried |" in made.as_markdown()
    assert "| top | at least " in made.as_markdown()
    assert "low, rung 2: 0 of 1" in (tmp_path / "report/index.html").read_text("utf-8")


def test_more_runs_of_the_same_instances_do_not_narrow_the_interval(ladder, tmp_path):
    for agent, runs in {"once": 1, "often": 4}.items():
        for run in range(runs):
            for number, bundle in enumerate(ladder):
                keep_attempt(bundle, tmp_path / agent / str(run), solved=number < 3)
    agents = report(ladder[0].parent, tmp_path).summary["agents"]
    once, often = (agents[name]["ladders"]["steps"] for name in ("once", "often"))
    assert once["reach_interval"] == often["reach_interval"] and 3 < once["reach"] < 4
