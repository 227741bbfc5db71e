"""`for_each`, `in_turn`, `$members`, laps, and the functions of lists."""

import pytest

from generator import InputError, generate
from tests.support.sample_scenes import actor, scene

DRAWN = {"between": [0.0, 100.0]}


def value_of(written, *actors, seed=0, overrides=None, **names):
    data = scene(*actors, frames=1, vars={"x": written} | names, about="$x")
    return generate(data, seed, overrides=overrides).scene.about


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ([7, {"for_each": {"n": 3}, "value": "10 * $n"}, 8], [7, 0, 10, 20, 8]),
        ([{"for_each": {"n": 0}, "value": 1}], []),
        ([{"for_each": {"label": "$list"}, "n": "$label"}], [{"n": 5}, {"n": 6}]),
        ([{"for_each": {"a": [10, 20], "b": 2}, "value": "$a + $b"}], [10, 11, 20, 21]),
        ({"choice": [{"for_each": {"n": [4]}, "value": "$n"}]}, 4),
        ("sum($list)", 11),
        ("index($list, 6)", 1),
        ("ceil($list[0] / 2)", 3),
    ],
)
def test_what_the_words_give(written, value):
    assert value_of(written, list=[5, 6]) == str(value)


def test_a_repeated_entry_draws_what_it_would_draw_if_written_out():
    for seed in range(3):
        repeated = value_of([1, {"for_each": {"n": 3}} | DRAWN], seed=seed)
        assert repeated == value_of([1, DRAWN, DRAWN, DRAWN], seed=seed)
        assert len(set(repeated.split(","))) == 4


def test_an_override_reaches_one_repetition_by_its_position():
    written = [{"for_each": {"n": 3}, "value": "$n"}, 9]
    assert value_of(written, overrides={"vars.x.1": 7, "vars.x.3": None}) == "[0, 7, 2]"


def test_a_group_fills_its_rows_until_it_has_its_count():
    group = actor(
        count=5,
        for_each={"row": 2, "x": [20, 50, 80]},
        at=["$x", "20 + 30 * $row"],
        label={"in_turn": "$kinds"},
    )
    data = scene(group, frames=1, vars={"kinds": ["car", "bus"]}, about="$members.box")
    clip = generate(data)
    corners = [track.boxes[0, :2].tolist() for track in clip.gold.tracks]
    assert corners == [[10, 15], [40, 15], [70, 15], [10, 45], [40, 45]]
    assert [track.label for track in clip.gold.tracks] == ["car", "bus", "car", "bus", "car"]
    assert clip.scene.about == str([f"box_{n}" for n in range(1, 6)])
    assert len(generate(data, overrides={"actors.0.count": None}).gold.tracks) == 6


def test_a_group_without_a_name_takes_its_labels_in_turn():
    group = {"count": 3, "sprite": "dog", "at": [50, 50], "label": {"in_turn": ["pup", "dog"]}}
    assert [track.label for track in generate(scene(group)).gold.tracks] == ["pup", "dog", "pup"]


def test_laps_return_to_the_first_point():
    route = {"points": [[20, 50], [40, 50]], "laps": 2}
    box = actor(motion={"kind": "route", "route": route, "speed": 10})
    lefts = generate(scene(box, frames=10)).gold["box"].boxes[:, 0]
    assert lefts.tolist() == [10, 20, 30, 20, 10, 20, 30, 20, 10, 0]


@pytest.mark.parametrize(
    ("written", "keys", "message"),
    [
        ({"for_each": {"n": 2}, "value": 1}, {}, r"put \[ \] round"),
        ([{"for_each": 2, "value": 1}], {}, "for_each: must map names"),
        ([{"for_each": {"n": 2.5}, "value": 1}], {}, "for_each.n: must be a list, or a whole"),
        ([{"for_each": {"a": 1000, "b": 1000}, "value": 1}], {}, "grows past 500,000 values"),
        ({"in_turn": [1, 2]}, {}, "bodies of a group"),
        ("sum($frames)", {}, "sum takes a list"),
        (1, {"count": 3, "for_each": {"n": 2}}, "count: is 3, but `for_each` makes only 2"),
        (1, {"for_each": {"a": 1000, "b": 1000}}, "at most 2,000"),
        (1, {"for_each": {"n": 2}, "vars": {"n": 1}}, "vars.n: `for_each` has this name too"),
        (1, {"for_each": {"n": "$members.box"}}, r"cannot depend on \$members"),
    ],
)
def test_a_misused_word_is_told_why(written, keys, message):
    with pytest.raises(InputError, match=message):
        value_of(written, actor(at=[50, 50], **keys))


@pytest.mark.parametrize("key", ["at_least: many", "at_least: $nothing", "at_least: 500"])
def test_a_fault_after_a_repeated_entry_is_given_its_own_line(tmp_path, key):
    (path := tmp_path / "a.yaml").write_text(f"""\
frames: 1
actors: [{{label: dog, sprite: dog, at: [500, 500]}}]
requires:
  - {{for_each: {{n: 3}}, kind: apart}}
  - {{kind: size, {key}}}
""")
    with pytest.raises(InputError, match=r"a.yaml:5: requires\[1\]"):
        generate(path)
