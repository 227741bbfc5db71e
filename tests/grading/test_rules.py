"""The rules that all tasks share, and wrong work that they stop in the shipped ones."""

import json
from dataclasses import replace

import numpy as np
import pytest

from generator import generate, grade
from generator.benchmark.auditing.mutations import still
from generator.grading.conditions.check import RULES
from generator.tracks.editing import closed, keys_before, keys_from, pinned, rekeyed
from generator.tracks.track import Track
from tests.grading.build import actor, checked, corrupted, gold_of, keyed, solved
from tests.grading.shipped import clip_of, graded

PATH = [(0, 100, 300), (199, 1095, 300)]


def scene(task=(), points=([40, 60], [280, 60]), **keys):
    path = {"kind": "path", "points": [{"at": list(at)} for at in points]}
    box = {"label": "box", "sprite": {"kind": "rectangle", "size": [50, 50]}, "motion": path}
    checks = [{"name": "fit", "weight": 100, "mean_iou": {}}]
    return {
        "size": [320, 120],
        "frames": 60,
        "actors": [box],
        "task": {"checks": checks, **dict(task)},
        **keys,
    }


def held(clip):
    return [set(check.conditions) for check in clip.scene.task.checks]


def test_a_new_bundle_holds_every_rule_and_a_stored_one_only_its_own(tmp_path):
    clip = generate(scene())
    assert held(clip) == [{"mean_iou", *RULES}]
    bundle, doubled = (
        clip.save(tmp_path / "b", video=False),
        clip.gold.annotation(clip.solution.tracks * 2),
    )
    assert not grade(bundle, doubled).passed
    manifest = json.loads((bundle / "manifest.json").read_text())
    manifest["scene"]["task"]["checks"] = scene()["task"]["checks"]
    (bundle / "manifest.json").write_text(json.dumps(manifest))
    assert grade(bundle, doubled).passed


def test_a_rule_can_be_waived_placed_or_relaxed():
    checks = [
        {"name": "fit", "weight": 60, "mean_iou": {"at_least": 0.4}},
        {
            "name": "ids",
            "weight": 40,
            "mot": {"mota": 0.5, "id_switches": 2},
            "closed": {"within": 8},
        },
    ]
    clip = generate(scene({"checks": checks, "waives": ["unbroken"]}))
    assert held(clip) == [
        {"mean_iou", "followed", "on_time", "attempted"},
        {"mot", "closed", "one_track_each", "attempted"},
    ]
    fit, ids = clip.scene.task.checks
    assert (fit.followed.iou, fit.on_time.within, ids.one_track_each.switches) == (0.4, 8, 2)


def test_a_rule_that_a_right_answer_breaks_is_left_out_and_causes_no_redraw():
    allowed = {
        "name": "a late start",
        "corruptions": [{"kind": "truncate", "actor": "box", "start": 8}],
    }
    with pytest.warns(UserWarning, match="is not graded in full, as the allowed answer"):
        clip = generate(scene({"must_pass": [allowed]}))
    assert clip.draws == 1 and held(clip)[0].isdisjoint({"followed", "on_time"})
    assert "glimpse" not in clip.scene.instruction


def test_a_task_can_ask_for_a_duplicate_to_be_deleted():
    checks = [{"name": "tidy", "weight": 100, "tracked": {}, "unchanged": {}}]
    clip = generate(scene({"checks": checks}, corruptions=[{"kind": "duplicate", "actor": "box"}]))
    assert [graded(clip, clip.start.tracks[:count]).score for count in (0, 1, 2)] == [0, 100, 0]


@pytest.mark.parametrize("off", [-6, -5, 5, 6])
def test_slivers_do_not_widen_the_ends(off):
    gold = gold_of(
        actor("car", 200, PATH, outside=[(0, 39), (160, 199)], slivers=[(40, 59), (140, 159)])
    )
    for frames in ([40 + off, 159], [40, 159 + off]):
        track = keyed(gold, "car", frames, end=frames[1] + 1)
        assert checked(gold, [track], on_time={}).passed == (abs(off) <= 5)


@pytest.mark.parametrize(("glimpse", "passes"), [(5, True), (6, False)])
def test_a_first_glimpse_within_the_tolerance_may_be_left_out(glimpse, passes):
    gold = gold_of(actor("car", 200, PATH, outside=[(glimpse, 49)]))
    assert checked(gold, [keyed(gold, "car", [50, 199])], on_time={}).passed == passes


@pytest.mark.parametrize(("lapses", "passes"), [(2, True), (3, False)])
def test_lapses_add_up(lapses, passes):
    gold = gold_of(actor("car", 200, PATH))
    (track,) = solved(gold)
    off = (track.frames % 30 >= 25) & (track.frames < 30 * lapses)
    beside = replace(track, boxes=track.boxes + 60 * off[:, None] * [1, 0, 1, 0])
    assert checked(gold, [beside], followed={"total": 10}).passed == passes


def beside(clip, track, wrong):
    """On these frames the box lies beside its object."""
    edges = np.flatnonzero(np.diff(wrong)).tolist()
    keys = pinned(track, *edges, *(edge + 1 for edge in edges))
    width = track.boxes[0, 2] - track.boxes[0, 0]
    moved = [
        k._replace(box=tuple(np.add(k.box, [width, 0, width, 0]))) if wrong[k.frame] else k
        for k in keys
    ]
    return rekeyed(track, moved, clip.gold.frames)


@pytest.mark.parametrize("level", ["easy", "standard", "hard"])
@pytest.mark.parametrize("name", ["park_seq", "turn_seq"])
def test_a_box_that_is_off_for_five_frames_in_thirty_fails(name, level):
    clip = clip_of(name, level)
    wrong = (np.arange(clip.gold.frames) + 15) % 30 < 5
    assert not graded(clip, [beside(clip, clip.solution.tracks[0], wrong)]).passed


def test_a_short_track_that_is_off_for_eleven_frames_fails():
    clip = clip_of("short_seq")
    (track,) = clip.solution.tracks
    off = (track.frames >= 20) & (track.frames <= 30)
    width = track.boxes[0, 2] - track.boxes[0, 0]
    moved = replace(track, boxes=track.boxes + 0.4 * width * off[:, None] * [1, 0, 1, 0])
    assert not graded(clip, [moved])["accuracy"].passed


@pytest.mark.parametrize("name", ["mot_dense", "mot_full"])
def test_one_track_may_not_serve_a_vehicle_and_then_a_later_one(name):
    clip = clip_of(name, "hard")
    tracks = [track for track in clip.solution.tracks if track.label == "vehicle"]
    first, later = min(tracks, key=lambda t: t.frames[-1]), max(tracks, key=lambda t: t.frames[0])
    both = rekeyed(first, [*first.keys, *later.keys], clip.gold.frames)
    rest = [track for track in clip.solution.tracks if track not in (first, later)]
    assert first.frames[-1] + 1 < later.frames[0]
    assert not graded(clip, [both, *rest])["identity"].passed


@pytest.mark.parametrize("level", ["easy", "standard", "hard"])
@pytest.mark.parametrize("name", ["mot_dense", "mot_full"])
def test_a_crowds_tracks_may_not_begin_or_end_two_frames_beyond_the_tolerance(name, level):
    clip = clip_of(name, level)
    beyond = clip.scene.task.checks[0].closed.within + 2
    for trim in (
        lambda track: keys_from(track, track.frames[0] + beyond * (track.frames[0] > 0)),
        lambda track: closed(
            keys_before(track, track.frames[-1] + 1 - beyond * track.keys[-1].outside)
        ),
    ):
        tracks = [rekeyed(track, trim(track), clip.gold.frames) for track in clip.solution.tracks]
        assert not graded(clip, tracks).checks[0].conditions["on_time"].passed


def test_nineteen_even_keyframes_fail_the_hard_truck():
    clip = clip_of("class_seq", "hard")
    even = {"kind": "resample", "actor": clip.solution.tracks[0].id, "keys": 19}
    assert not graded(clip, corrupted(clip.gold, clip.solution.tracks, even))["keyframes"].passed


def test_a_still_box_at_the_pole_scores_below_a_good_track_with_a_late_flag():
    clip = clip_of("pole_seq")
    (car,), (pole,) = clip.solution.tracks, clip.gold.events_of("occluded", "car")
    key = car.key_at((pole.start + pole.end) // 2)
    box = Track.from_keys(
        "", "car", closed([key._replace(frame=f) for f in (pole.start, pole.end)]), clip.gold.frames
    )
    late = {
        "kind": "set_flag",
        "actor": "car",
        "flag": "occluded",
        "value": False,
        "end": pole.start + 4,
    }
    assert [graded(clip, each).score for each in ([box], corrupted(clip.gold, [car], late))] == [
        0,
        40,
    ]


@pytest.mark.parametrize("name", ["cut_seq", "enter_seq", "exit_seq", "slow_seq", "zoom_seq"])
@pytest.mark.parametrize("seed", [60002, 60008])
def test_a_still_box_earns_nothing_on_an_object_that_moves_little(name, seed):
    clip = generate(name, seed, level="easy")
    (track,) = clip.solution.tracks
    for row in range(0, len(track.frames), 6):
        for last in track.frames[[len(track.frames) * 3 // 4, -1]].tolist():
            box = still(track, row, int(track.frames[0]), last, clip.gold.frames)
            assert graded(clip, [box]).score == 0, (row, last)


def test_a_stray_is_not_hidden_by_merging_it_with_a_piece_of_a_broken_track():
    gold = gold_of(actor("car", 200, PATH))
    (car,) = solved(gold)
    head, tail = closed(keys_before(car, 170)), keys_from(car, 170)
    for keys, passes in ((tail, True), (closed(keys_before(car, 1)) + tail, False)):
        pieces = [rekeyed(car, each, 200) for each in (head, keys)]
        assert checked(gold, pieces, closed={}).passed == passes


def test_a_stray_is_not_hidden_by_a_swap_of_the_track_that_it_doubles():
    gold = gold_of(actor("car", 200, PATH), actor("van", 200, [(0, 100, 500), (199, 1095, 500)]))
    swapped = solved(gold, {"kind": "swap", "actors": ["car", "van"], "frame": 20})
    assert checked(gold, swapped, closed={}).passed
    assert not checked(gold, [*swapped, keyed(gold, "car", [0], end=1)], closed={}).passed


def test_breaking_a_track_at_a_gap_does_not_mend_the_gap():
    gold = gold_of(actor("car", 200, PATH))
    (car,) = solved(gold)
    head = closed(keys_before(car, 20))
    for resumed, passes in ((20, True), (21, False)):
        pieces = [rekeyed(car, each, 200) for each in (head, keys_from(car, resumed))]
        assert checked(gold, pieces, unbroken={"gaps": 0}).passed == passes


def test_the_right_track_among_twelve_from_other_seeds_scores_nothing():
    clip = clip_of("street_seq")
    others = [generate("street_seq", seed).solution.tracks[0] for seed in range(2, 14)]
    assert graded(clip, [*clip.solution.tracks, *others]).score == 0


def test_leaving_out_the_frames_with_a_wrong_angle_mends_nothing():
    gold = gold_of(actor("car", 200, PATH, angles=np.zeros(200)))
    tilted = replace(solved(gold)[0], angles=np.where(np.arange(200) < 100, 30.0, 0))
    angle = {"within": 10, "unboxed": 90}
    assert checked(gold, [tilted], angle=angle).measured == pytest.approx(15)
    assert checked(gold, [keyed(gold, "car", [100, 199])], angle=angle).measured == pytest.approx(
        45
    )


def test_a_duplicate_stays_surplus_when_the_track_that_it_doubles_slips():
    gold = gold_of(actor("car", 200, PATH))
    (car,), copy = solved(gold), keyed(gold, "car", [100], end=101)
    slipped = replace(car, boxes=car.boxes + 90 * (car.frames == 100)[:, None])
    assert not checked(gold, [slipped, copy], closed={}).passed


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("drift_seq", [(0, 100), (101, 199)], [(0, 3), (4, 100), (101, 199)]),
        ("cut_seq", [(0, 179), (118, 118)], [(0, 117), (118, 179), (118, 118)]),
    ],
)
def test_one_more_break_raises_no_score(name, before, after):
    clip = clip_of(name)
    (track,) = clip.solution.tracks

    def score(spans):
        keys = (closed([k for k in pinned(track, a, b) if a <= k.frame <= b]) for a, b in spans)
        return graded(clip, [rekeyed(track, own, clip.gold.frames) for own in keys]).score

    assert score(after) <= score(before) < 100
