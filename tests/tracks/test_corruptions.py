import json
from dataclasses import replace

import numpy as np
import pytest

from generator import InputError, generate
from generator.tracks.corruptions import corrupt
from generator.tracks.track import Attribute, intervals
from tests.grading.build import CORRUPTIONS, actor, event, gold_of, mask, solved
from tests.support.sample_scenes import behind_wall

# The left edge of `a` is 10 x frame, and that of `b` is 1000 - 10 x frame.
GOLD = gold_of(
    actor("a", 100, [(0, 50, 300), (99, 1040, 300)], attributes={"lit": ("true",) * 100}),
    actor("b", 100, [(0, 1050, 300), (99, 60, 300)], outside=[(60, 69), (90, 99)]),
    actor("late", 100, [(0, 500, 600)], outside=[(0, 94)]),
    events=[event("crossing", "a b", 50)],
    labels=["bus"],
)


def spans(track):
    flags = np.zeros(100, bool)
    flags[track.frames] = True
    return intervals(flags)


def left(track, frame):
    return pytest.approx(track.boxes[track.frames == frame][0, 0])


def test_a_swap_exchanges_the_tails_at_the_crossing():
    a, b, _ = solved(GOLD, {"kind": "swap", "actors": ["a", "b"]})
    assert [left(a, 49), left(a, 51), left(b, 49), left(b, 51)] == [490, 490, 510, 510]
    assert (spans(a), spans(b)) == ([(0, 59), (70, 89)], [(0, 99)])


def test_a_drift_has_a_few_wrong_keys_and_stays_in_its_window():
    a = solved(GOLD, {"kind": "drift", "actor": "a", "start": 20, "end": 39, "offset": [0, 80]})[0]
    assert [key.frame for key in a.keys] == [0, 19, 22, 27, 32, 37, 40, 99]
    assert intervals(a.boxes[:, 1] != 270) == [(20, 39)]
    assert a.boxes[:, 1].max() == 270 + 80


def test_a_drift_stops_at_the_edge_of_the_picture():
    a = solved(GOLD, {"kind": "drift", "actor": "a", "start": 20, "end": 39, "offset": [0, 900]})[0]
    assert a.boxes[:, 3].max() == 720


def test_a_fragment_goes_last_in_the_file():
    tracks = solved(GOLD, {"kind": "fragment", "actor": "a", "frame": 30, "gap": 5})
    assert [track.id for track in tracks] == ["a", "b", "late", "a (2)"]
    assert (spans(tracks[0]), spans(tracks[3])) == ([(0, 29)], [(35, 99)])
    assert [left(tracks[0], 29), left(tracks[3], 35)] == [290, 350]


def test_a_fragment_without_a_frame_parts_each_gap():
    tracks = solved(GOLD, {"kind": "fragment"})
    assert [spans(track) for track in tracks] == [[(0, 99)], [(0, 59)], [(95, 99)], [(70, 89)]]


def test_a_join_slides_across_the_gap():
    _, joined = solved(GOLD, {"kind": "join", "actors": ["b", "late"]})
    assert spans(joined) == [(0, 59), (70, 99)]
    assert left(joined, 92) == (110 + 450) / 2


def test_truncation_and_a_missing_flag_leave_a_hanging_box():
    cut = {"kind": "truncate", "actor": "b", "end": {"event": "exit", "offset": -40}}
    assert spans(solved(GOLD, cut)[1]) == [(0, 50)]
    hanging = solved(GOLD, cut, {"kind": "missing_outside", "actor": "b"})[1]
    assert (spans(hanging), left(hanging, 99)) == ([(0, 99)], 500)


@pytest.mark.parametrize(
    ("corruption", "expected"),
    [
        ({"kind": "missing_outside", "only_gaps": True}, [(0, 89)]),
        ({"kind": "truncate", "start": 65}, [(70, 89)]),
        ({"kind": "retime", "start": 5, "end": 95}, [(5, 59), (70, 95)]),
        ({"kind": "retime", "end": 30}, [(0, 30)]),
        ({"kind": "set_flag", "flag": "outside", "value": True, "end": 9}, [(10, 59), (70, 89)]),
        (
            {"kind": "set_flag", "flag": "outside", "value": False, "start": 93, "end": 95},
            [(0, 59), (70, 89), (93, 95)],
        ),
        ({"kind": "drop_keys", "start": 50, "end": 80}, [(0, 59), (70, 89)]),
        ({"kind": "resample", "keys": 1}, [(0, 89)]),
    ],
)
def test_where_the_track_shows_after(corruption, expected):
    assert spans(solved(GOLD, {"actor": "b", **corruption})[1]) == expected


def test_flags_are_set_in_their_window_alone():
    window = {"kind": "set_flag", "actor": "a", "start": 10, "end": 19}
    a = solved(
        GOLD,
        {**window, "flag": "occluded", "value": True},
        {**window, "flag": "lit", "value": "inverted"},
    )[0]
    assert np.array_equal(a.occluded, mask(100, (10, 19)))
    assert a.attributes["lit"] == ("true",) * 10 + ("false",) * 10 + ("true",) * 80


@pytest.mark.parametrize(
    ("keys", "frames"), [(2, [0, 99]), (4, [0, 33, 66, 99]), ("all", range(100))]
)
def test_resampling_spaces_keys_evenly(keys, frames):
    a = solved(GOLD, {"kind": "resample", "actor": "a", "keys": keys})[0]
    assert [key.frame for key in a.keys] == list(frames)


def test_whole_tracks_are_deleted_doubled_and_relabelled():
    tracks = solved(
        GOLD,
        {"kind": "duplicate", "actor": "b"},
        {"kind": "delete", "actor": "b", "piece": 1},
        {"kind": "relabel", "actor": "b", "label": "bus"},
    )
    assert [(t.id, t.label) for t in tracks] == [("a", "car"), ("late", "car"), ("b (2)", "bus")]


def test_unrotating_freezes_the_angle_or_takes_the_upright_box():
    gold = gold_of(actor("a", 10, [(0, 300, 300)], angles=np.linspace(30, 90, 10)))
    assert set(solved(gold, {"kind": "unrotate", "actor": "a"})[0].angles) == {30}
    upright = solved(gold, {"kind": "unrotate", "actor": "a", "upright": True})[0]
    assert (set(upright.angles), upright.boxes[-1].tolist()) == ({0}, [270, 250, 330, 350])


def test_each_corruption_is_recorded_as_a_fault_with_its_settings():
    listed = [
        {"kind": "swap", "actors": ["a", "b"]},
        {"kind": "truncate", "actor": "late", "end": 97},
    ]
    _, faults = corrupt(GOLD, solved(GOLD), CORRUPTIONS.validate_python(listed))
    crossing = {"event": "crossing", "actor": None, "index": 0, "edge": "middle", "offset": 0}
    assert [(f.kind, f.actors, f.start, f.end) for f in faults] == [
        ("fault", ("a", "b"), 50, 50),
        ("fault", ("late",), 98, 99),
    ]
    assert faults[0].details.items() >= (listed[0] | {"frame": crossing}).items()
    assert faults[1].details == listed[1] | {"start": None}


def test_a_faults_settings_reach_gold_and_not_the_task(tmp_path):
    drift = {"kind": "drift", "actor": "box", "start": 2, "end": 6, "offset": [0, 13.625]}
    bundle = generate(behind_wall(corruptions=[drift])).save(tmp_path / "bundle", video=False)
    events = json.loads((bundle / "gold/events.json").read_text())["events"]
    (details,) = (event["details"] for event in events if event["kind"] == "fault")
    assert details.items() >= (drift | {"keys": 4}).items()
    task = "".join(file.read_text() for file in (bundle / "task").iterdir())
    assert "<track" in task
    assert [word for word in ("drift", "offset", "13.625") if word in task] == []


@pytest.mark.parametrize(
    ("corruption", "cause"),
    [
        ({"kind": "swap", "actors": ["a", "b"], "frame": 65}, "needs a box on frame 64 and 65"),
        ({"kind": "swap", "actors": ["a", "late"]}, "0 'crossing' events of 'a' and 'late'"),
        ({"kind": "swap", "actors": ["a", "a"], "frame": 5}, "names 'a' twice"),
        ({"kind": "delete", "actor": "lat"}, "did you mean 'late'"),
        ({"kind": "fragment", "actor": "a"}, "both sides of a gap"),
        ({"kind": "fragment", "actor": "a", "frame": 100}, "frame 100 is not in the clip"),
        ({"kind": "join", "actors": ["late", "a"]}, "must show before"),
        ({"kind": "truncate", "actor": "a"}, "no box outside frames 0-99"),
        ({"kind": "truncate", "actor": "a", "start": 9, "end": 3}, "after its end"),
        ({"kind": "missing_outside", "actor": "a"}, "no outside flag"),
        ({"kind": "relabel", "label": "van"}, "none of the scene's labels"),
        ({"kind": "set_flag", "actor": "a", "flag": "on", "value": True}, "no flag 'on'"),
    ],
)
def test_a_corruption_that_cannot_apply_names_its_place_and_cause(corruption, cause):
    with pytest.raises(InputError, match=rf"corruptions\[1\].*{cause}"):
        solved(GOLD, {"kind": "duplicate", "actor": "b"}, corruption)


def test_set_flag_refuses_an_attribute_that_is_not_a_checkbox():
    light = Attribute("lit", "select", ("red", "green"), "red")
    labels = tuple(replace(label, attributes=(light,)) for label in GOLD.labels)
    with pytest.raises(
        InputError, match=r"'lit' is not a checkbox; use set_attribute .* red, green"
    ):
        solved(
            replace(GOLD, labels=labels),
            {"kind": "set_flag", "actor": "a", "flag": "lit", "value": True},
        )


def test_any_chain_gives_valid_tracks_or_a_message():
    random = np.random.default_rng(0)
    applied = 0
    for _ in range(300):
        chain = [_random_corruption(random) for _ in range(3)]
        try:
            tracks = solved(GOLD, *chain)
        except InputError:
            continue
        applied += 1
        for track in tracks:
            assert len(track.frames) and not track.keys[0].outside, chain
            assert 0 <= track.keys[0].frame <= track.keys[-1].frame < 100, chain
    assert applied > 60


def _random_corruption(random):
    one, other = random.permutation(["a", "b", "late"])[:2].tolist()
    start, end = sorted(random.choice([0, 1, 30, 59, 60, 69, 70, 89, 90, 95, 99], 2).tolist())
    window = {"actor": one, "start": start, "end": end}
    options = [
        {"kind": "swap", "actors": [one, other], "frame": start},
        {"kind": "join", "actors": [one, other]},
        {"kind": "fragment", "actor": one, "frame": end, "gap": int(random.integers(3))},
        {"kind": "missing_outside"},
        {"kind": "resample", "actor": one, "keys": start + 1},
        {"kind": "drift", "offset": [5, 5], **window},
        {"kind": "set_flag", "flag": "outside", "value": bool(random.integers(2)), **window},
        *({"kind": kind, **window} for kind in ("truncate", "retime", "drop_keys")),
    ]
    return options[random.integers(len(options))]
