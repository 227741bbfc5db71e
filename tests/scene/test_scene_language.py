import pytest
import yaml

from generator import InputError, generate
from tests.support.sample_scenes import actor, behind_wall, rectangle, scene

ANYWHERE = [{"between": [20.0, 140]}, {"between": [20.0, 100]}]


def drawn(value, seeds=range(60), **keys):
    data = scene(actor(at=[value, 60]), frames=1, **keys)
    return [generate(data, seed).scene.actors[0].at[0] for seed in seeds]


def test_a_range_of_whole_numbers_gives_whole_numbers_with_both_ends():
    assert set(drawn({"between": [3, 6]})) == {3, 4, 5, 6}


def test_a_range_with_a_fraction_gives_fractions():
    values = drawn({"between": [3.0, 6]})
    assert len(set(values)) > 55 and 3 <= min(values) < 3.5 and 5.5 < max(values) <= 6


def test_a_choice_may_hold_ranges():
    assert set(drawn({"choice": [1, {"between": [8, 9]}]})) == {1, 8, 9}


def test_a_colour_range_lies_between_its_ends():
    data = scene(actor(sprite=rectangle(color={"between": ["black", "#ff0000"]}), at=[80, 60]))
    colors = {generate(data, seed).scene.actors[0].sprite.color for seed in range(10)}
    assert len(colors) > 5 and all(color[1:] == (0, 0) for color in colors)


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("$a * 2 + 1", 15),
        ("$width / 2 - $last", 80),
        ("max($a, 9) // 2", 4),
        ("$list[1] + $map.x", 12),
        ("1 if 5 < $a <= 7 and $word == 'yes' else 2", 1),
        ("round(10 * sin(30 + 0 * $a))", 5),
        ("$later", 8),
    ],
)
def test_formulas(formula, value):
    names = {"later": "$a + 1", "a": 7, "list": [1, 2], "map": {"x": 10}, "word": "yes"}
    assert drawn(formula, [0], vars=names) == [value]


def test_a_name_is_drawn_once():
    data = scene(actor(at=["$x", "$x"]), vars={"x": {"between": [20.0, 100]}})
    x, y = generate(data).scene.actors[0].at
    assert x == y


def test_names_are_written_into_text():
    data = scene(vars={"coat": "blue"}, instruction="The $coat coat costs $5, or $$coat.")
    assert generate(data).scene.instruction == "The blue coat costs $5, or $coat."


def test_a_group_numbers_its_members_and_draws_for_each():
    group = actor(count=3, vars={"y": {"between": [20.0, 100]}}, at=["$slots[$i]", "$y"])
    actors = generate(scene(group, vars={"slots": {"shuffle": [30, 60, 90]}})).scene.actors
    assert [a.name for a in actors] == ["box_1", "box_2", "box_3"]
    assert sorted(a.at[0] for a in actors) == [30, 60, 90]
    assert len({a.at[1] for a in actors}) == 3


def test_adding_an_actor_leaves_the_others_as_they_were():
    old = [actor(name, {"kind": "person"}, at=ANYWHERE) for name in "ab"]
    before = generate(scene(*old), 5).scene.actors
    after = generate(scene(actor("new", at=ANYWHERE), *reversed(old)), 5).scene.actors
    assert after[:0:-1] == before
    assert before[0].at != before[1].at and before[0].sprite != before[1].sprite


def test_seed_and_salt_each_change_the_draw():
    x = ANYWHERE[0]
    assert drawn(x, [1]) == drawn(x, [1]) != drawn(x, [2])
    assert drawn(x, [1]) != drawn(x, [1], salt="other")


def test_a_draw_that_breaks_a_requirement_is_redrawn_the_same_way_each_time():
    data = scene(actor(at=[{"between": [-100, 100]}, 60]), requires=[{"kind": "visible"}])
    clips = [generate(data, seed) for seed in range(10)]
    assert all(clip.scene.actors[0].at[0] >= 10 for clip in clips)
    assert max(clip.draws for clip in clips) > 1
    assert [generate(data, seed).scene for seed in range(10)] == [clip.scene for clip in clips]


def test_a_requirement_that_never_holds_is_refused_with_its_reason_unless_waived():
    data = scene(actor(at=ANYWHERE), requires=[{"kind": "size", "at_least": 24}])
    with pytest.raises(InputError, match=r"10.0 px on its short side.*all 50 draws.*certify=false"):
        generate(data)
    assert generate(data, certify=False).draws == 1


@pytest.mark.parametrize(
    ("requirement", "breach"),
    [
        ({"kind": "size", "at_least": 10}, {"at_least": 10.1}),
        ({"kind": "visible", "end": 6}, {"end": 7}),
        ({"kind": "visible", "at_least": 0.5, "for_frames": 15}, {"for_frames": 16}),
        ({"kind": "events", "event": "occluded", "at_least": 2}, {"at_least": 3}),
        ({"kind": "events", "event": "occluded", "at_most": 2}, {"at_most": 1}),
        ({"kind": "events", "event": "occluded", "spaced": 5}, {"spaced": 6}),
        ({"kind": "events", "event": "outside", "at_least": 1, "lasting": 3}, {"lasting": 4}),
        ({"kind": "events", "event": "outside", "at_least": 1, "start": 9}, {"start": 10}),
        ({"kind": "events", "event": "outside", "at_least": 1}, {"cause": "out_of_view"}),
        ({"kind": "that", "holds": "$frames > 19"}, {"holds": "$frames > 20"}),
    ],
)
def test_requirements_on_both_sides_of_their_edge(requirement, breach):
    generate(behind_wall(requires=[requirement]))
    with pytest.raises(InputError, match=r"requires\[0\]"):
        generate(behind_wall(requires=[requirement | breach]))


def test_the_overlap_requirement_on_both_sides_of_its_edge():
    pair = scene(actor("a", at=[80, 60]), actor("b", at=[85, 60]))  # IoU 15 / 25
    generate(pair | {"requires": [{"kind": "overlap", "at_least": 0.59, "at_most": 0.61}]})
    for bound in ({"at_least": 0.61}, {"at_most": 0.59}):
        with pytest.raises(InputError, match=r"reach IoU 0\.60"):
            generate(pair | {"requires": [{"kind": "overlap"} | bound]})


def test_overrides_reach_list_entries_by_name_or_number_and_keys_left_out():
    overrides = {"actors.box.sprite.size.0": 8, "occluders.0": None, "camera.zoom": 1, "fps": 10}
    data = behind_wall()
    clip = generate(data, overrides=overrides)
    assert clip.gold["box"].boxes[0].tolist() == [6, 35, 14, 45]
    assert (clip.gold.fps, clip.scene.occluders) == (10, ())
    assert data == behind_wall()


def test_the_resolved_scene_is_itself_a_scene_with_the_same_gold():
    clip = generate(scene(actor(sprite="person", count=2, at=ANYWHERE)), 3)
    again = generate(clip.scene.model_dump(mode="json", by_alias=True))
    assert (again.frames[0] == clip.frames[0]).all()


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: b"\xef\xbb\xbf" + text.encode(),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: f"# A title\n\n---\n{text}\n\n".encode(),
    ],
)
def test_a_file_as_editors_save_it_gives_the_same_scene(tmp_path, saved):
    (tmp_path / "a.yaml").write_bytes(saved(yaml.safe_dump(behind_wall())))
    assert generate(tmp_path / "a.yaml").scene == generate(behind_wall()).scene


def test_yaml_words_and_numbers_mean_what_they_say(tmp_path):
    text = "frames: 010\nactors:\n- &a {label: no, at: [1e2, 5], sprite: {kind: disc, radius: 3}}\n"
    (tmp_path / "a.yaml").write_text(text + "- {<<: *a, name: on}")
    drawn_scene = generate(tmp_path / "a.yaml").scene
    assert drawn_scene.frames == 10
    assert [(a.name, a.label, a.at[0]) for a in drawn_scene.actors] == [
        ("no", "no", 100),
        ("on", "no", 100),
    ]
