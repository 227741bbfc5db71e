"""Small tasks with a known weakness. audits/ tries the real ones."""

import json

import pytest
import yaml

from generator import ActorCondition, Finding, InputError, audit
from generator.benchmark.intervals import wilson
from generator.grading.conditions.check import RULES
from generator.grading.conditions.overlap import MeanIou
from tests.support.command_line import run

ANYWHERE = [{"between": [30, 290]}, {"between": [30, 210]}]
SOUND = {"tracked": {}, "mean_iou": {}, "followed": {"total": 20}}


def scene(points=(ANYWHERE,) * 5, conditions=SOUND, task=(), **keys):
    frames = [0, 25, 50, 75, 99]
    path = [{"frame": frame, "at": at} for frame, at in zip(frames, points, strict=True)]
    box = {"label": "box", "sprite": {"kind": "rectangle", "size": [40, 40]}}
    return {
        "instruction": 'Draw with "Track" and not "Shape", and save.',
        "size": [320, 240],
        "actors": [{**box, "motion": {"kind": "path", "points": path}, **keys.pop("actor", {})}],
        "task": {"checks": [{"name": "all", "weight": 100, **conditions}], **dict(task)},
        **keys,
    }


def tried(data, search=0):
    return audit(data, seeds=4, practice=8, search=search)


def rates(family):
    return {trial.name: trial.rate for trial in family.trials}


def test_a_sound_task_passes():
    found = tried(scene(), search=30)
    assert found.limits_tried > 40 and found.flaws == () and found.blind_progress < 0.1
    assert (found.blind.rate, found.honest.rate, found.careless.rate) == (0, 1, 0)
    assert found.passed and not found.warnings
    assert len(found.honest.trials) == 10 and len(found.careless.trials) >= 7


def test_the_same_path_on_every_seed_is_learned():
    found = tried(scene([[30, 30], [200, 60], [100, 200], [280, 200], [150, 100]]))
    assert rates(found.blind)["the usual answer"] == 1 and not found.passed
    assert (found.variety.mean_iou, found.variety.other_solution_passes) == (1, 1)


def test_one_look_gives_away_a_path_that_is_only_shifted():
    points = [
        [f"$x + {dx}", f"$y + {dy}"] for dx, dy in [(0, 0), (60, 0), (0, 50), (60, 50), (0, 0)]
    ]
    found = tried(scene(points, vars={"x": {"between": [30, 150]}, "y": {"between": [30, 160]}}))
    assert rates(found.blind)["the usual answer, after one look at frame 0"] == 1
    assert rates(found.blind)["the usual answer"] < 1


def test_a_mean_alone_lets_careless_work_through_only_if_the_rules_are_waived():
    lax, waived = {"mean_iou": {}}, {"waives": list(RULES)}
    assert tried(scene(conditions=lax)).careless.rate == 0
    careless = tried(scene(conditions=lax, task=waived)).careless
    passing = [name for name, rate in rates(careless).items() if rate]
    assert {"gives_up", "starts_late", "doubles_a_track"} <= set(passing)
    assert not careless.within_bound
    assert (
        tried(scene(conditions=lax, task=waived | {"audit": {"skips": passing}})).careless.rate == 0
    )


def test_a_shortcut_that_is_allowed_must_pass():
    found = tried(scene(task={"audit": {"allows": ["gives_up"]}}))
    assert rates(found.honest)["gives_up"] == 0 and "gives_up" not in rates(found.careless)
    assert found.honest.rate == 10 / 11


def test_nobody_can_mark_an_attribute_that_the_picture_does_not_show():
    steps = [{"frame": 0, "value": False}, {"frame": 12, "value": True}]
    data = scene(conditions={"interval": {"flag": "lit"}}, actor={"attributes": {"lit": steps}})
    found = tried({**data, "instruction": "Tick it."})
    assert found.honest.rate == 0
    assert "nothing in the picture shows it" in found.warnings[0]


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        ("examples/wall", {}, "no `task:`"),
        (scene(task={"audit": {"skips": ["give_up"]}}), {}, "did you mean 'gives_up'"),
        (scene(), {"seeds": 0}, "seeds: must be a whole number from 1"),
        (scene(), {"level": "hard"}, "no level 'hard'"),
    ],
)
def test_bad_input_is_named(data, options, message):
    with pytest.raises(InputError, match=message):
        audit(data, **options)


@pytest.mark.parametrize(("bound", "status"), [(0.05, 1), (1, 0)])
def test_the_command_exits_by_the_scenes_own_bounds(bound, status, tmp_path):
    fixed = scene(
        [[30, 30], [200, 60], [100, 200], [280, 200], [150, 100]], task={"audit": {"blind": bound}}
    )
    (tmp_path / "fixed.yaml").write_text(yaml.safe_dump(fixed))
    done = run(tmp_path, "audit", "fixed.yaml", "--seeds", "2", "--practice", "3", "--json")
    (found,) = json.loads(done.stdout)
    assert (done.returncode, found["passed"], found["blind"]["rate"]) == (status, not status, 1)


def test_the_interval_of_a_rate_of_0_ends_where_wilsons_formula_says():
    assert wilson(0, 200) == pytest.approx((0, 1.96**2 / (200 + 1.96**2)), abs=1e-5)
    assert wilson(0, 200, 0.99)[1] == pytest.approx(2.576**2 / (200 + 2.576**2), abs=1e-5)


@pytest.mark.parametrize(("budget", "rhythm_passes"), [(9, False), (30, True)])
def test_honest_work_keeps_to_a_budget_that_stops_a_rhythm(budget, rhythm_passes):
    timed = {"keyframes_at": {"frames": [25, 50, 75]}, "keyframe_count": {"at_most": budget}}
    wide = {"sprite": {"kind": "rectangle", "size": [58, 58]}}
    found = tried(scene(conditions=SOUND | timed, actor=wide))
    assert found.honest.rate == 1
    assert (rates(found.careless)["every_tenth_frame"] > 0) is rhythm_passes
    assert found.effort.keyframes == 5


class Lenient(MeanIou):
    def measure(self, pair, attempt):
        return MeanIou(at_least=self.at_least - 0.02).measure(pair, attempt)


class Strict(MeanIou):
    def measure(self, pair, attempt):
        return MeanIou(at_least=self.at_least + 0.02).measure(pair, attempt)


@pytest.mark.parametrize(("own", "told"), [(Lenient(), "holds beyond"), (Strict(), "fails within")])
def test_a_limit_that_is_not_where_it_is_stated_is_found(own, told):
    found = audit(scene(conditions=SOUND | {"own": own}), seeds=1, practice=2, search=1)
    assert f"`own` {told} its limit on mean_iou, which is 0.6" in found.flaws[0]
    assert not found.passed


def test_a_mean_that_leaving_boxes_out_improves_is_found():
    class MeanOfWhatShows(ActorCondition):
        def measure(self, pair, attempt):
            return Finding(bool(pair.iou[pair.shown].mean() > 0.8), None, "", "")

    data = scene(conditions={"own": MeanOfWhatShows()}, task={"waives": list(RULES)})
    data["actors"][0]["sprite"]["size"] = [58, 58]
    flaws = audit(data, seeds=1, practice=2, search=2000).flaws
    assert any("raises the score from 0 to 100" in flaw for flaw in flaws)


def test_points_for_following_nothing_are_found(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    data = scene(conditions={"begins": {}}, task={"waives": list(RULES)})
    (flaw,) = (f for f in audit(data, seeds=1, practice=2).flaws if "raises" not in f)
    assert "among 12 tracks from other seeds scores 100" in flaw
    assert not list(tmp_path.iterdir())
