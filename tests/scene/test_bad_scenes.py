import copy
from random import Random

import pytest

from generator import InputError, generate
from tests.support.sample_scenes import actor, behind_wall, line, scene

GOOD = """\
size: [160, 120]
frames: 20
actors:
  - name: box
    label: car
    sprite:
      kind: rectangle
      size: [20, 10]
      color: white
    motion:
      kind: path
      points:
        - {frame: 0, at: [20, 60]}
        - {frame: 19, at: [115, 60]}
"""
FIRST_X = ":13: actors[0].motion.points[0].at[0]: "
BOMB = "vars:\n  a0: &a0 [1, 1]\n" + "".join(
    f"  a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(30)
)
NAME_BOMB = "vars:\n  a0: [1, 1]\n" + "".join(
    f"  a{n + 1}: [$a{n}, $a{n}, $a{n}]\n" for n in range(25)
)


def refusal(tmp_path, text):
    path = tmp_path / "mine.yaml"
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    with pytest.raises(InputError) as caught:
        generate(path)
    message = str(caught.value)
    assert message.startswith(str(path)) and "\n" not in message
    return message.removeprefix(str(path))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("color:", "colour:", ":9: actors[0].sprite.colour: unknown key; did you mean 'color'?"),
        ("frames:", "Frames:", ":2: Frames: unknown key; did you mean 'frames'?"),
        ("rectangle", "rectangel", ":6: actors[0].sprite: unknown kind 'rectangel'; did you mean"),
        ("160", "161", ":1: size[0]: 161 is odd"),
        ("white", "#ff0000", ":9: actors[0].sprite.color: the colour is empty"),
        (
            "white",
            "whit",
            ":9: actors[0].sprite.color: 'whit' is not a colour; did you mean 'white'",
        ),
        (
            "frame: 19",
            "frame: 20",
            ":14: actors[0].motion.points[1].frame: frame 20 is past the end",
        ),
        (
            "frame: 19",
            "frame: 0",
            ":14: actors[0].motion.points[1]: frame 0 must come after frame 0",
        ),
        ("frames: 20", "frames: 20.5", ":2: frames: must be a whole number, not 20.5"),
        ("frames: 20", "frames: true", ":2: frames: must be a whole number"),
        ("frames: 20", "frames: 100001", ":2: frames: must be less than or equal to 100000"),
        ("160", "4098", ":1: size[0]: must be less than or equal to 4096"),
        ("[20, 60]", "[.nan, 60]", FIRST_X + "must be a finite"),
        ("[20, 60]", "[20]", ":13: actors[0].motion.points[0].at: the list is too short"),
        ("[20, 60]", "[$widht, 60]", FIRST_X + "nothing is named $widht; did you mean 'width'"),
        ("[20, 60]", "[$last / 0, 60]", FIRST_X + "'$last / 0' cannot be"),
        ("[20, 60]", "[{between: [9, 1]}, 60]", FIRST_X + "the range runs"),
        ("[20, 60]", "[{betwen: [1, 9]}, 60]", FIRST_X + "`betwen` is no way"),
        ("    label: car\n", "", ":4: actors[0]: `label` is missing"),
        (
            "    label: car\n",
            "    label: car\n    count: 2001\n",
            ":4: actors[0]: a scene holds at most 2,000",
        ),
        ("frames: 20", "frames: 20\nframes: 30", ":3: the key 'frames' is given twice"),
        ("    label", "\tlabel", ":5: "),
    ],
)
def test_the_message_names_the_line_the_key_and_the_cause(tmp_path, old, new, message):
    assert refusal(tmp_path, GOOD.replace(old, new)).startswith(message)


@pytest.mark.parametrize(
    ("more", "message"),
    [
        (
            "corruptions: [{kind: truncate, actor: bax, end: 5}]",
            "no actor is named 'bax'; did you",
        ),
        ("corruptions: [{kind: truncate, actor: box, end: 20}]", "frame 20 is past the end"),
        ("crossings: [{actors: [box, bus], frame: 3, at: [1, 1]}]", "no actor is named 'bus'"),
        ("requires: [{kind: size, actors: bax, at_least: 1}]", "requires[0]: no actor is named"),
        ("camera: {cuts: [{frame: 9}, {frame: 4}]}", "frame 4 follows 9"),
        ("labels: [cart]", "'car' is not among `labels`; did you mean 'cart'"),
        ("vars: {a: $b, b: $a}", "depends on itself"),
        ("extras: [{name: box, sprite: car, at: [1, 1]}]", "the name 'box' is taken"),
        ("extras: [{sprite: car}]", "give either `at`"),
    ],
)
def test_parts_that_do_not_fit_together_are_refused(tmp_path, more, message):
    assert message in refusal(tmp_path, GOOD + more)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("- a\n- b", "is not a scene"),
        (b"instruction: caf\xe9", "not UTF-8"),
        ("#" * 2_000_001, "at most 2,000,000 bytes"),
        ("a: " + "[ " * 40 + "]" * 40, "nested more than 32 deep"),
        (BOMB, "more than 500,000 values"),
        (NAME_BOMB, "grows past 500,000 values"),
        ("a: &a [*a]", "contains itself"),
        ("frames: 100000\nextras: [{count: 51, sprite: car, at: [0, 0]}]", "is over 5,000,000"),
    ],
    ids=range(9),
)
def test_files_past_the_limits_are_refused(tmp_path, text, message):
    assert message in refusal(tmp_path, text)


@pytest.mark.parametrize(
    "text",
    [
        "frames: !!python/object/apply:os.mkdir [MARK]",
        "_target_: os.mkdir\npath: MARK",
        "defaults: [{override /hydra/callbacks: MARK}]",
        "frames: $last.__class__",
        "vars: {a: 1}\nframes: __import__('os').mkdir('MARK') or $a",
        "vars: {a: 9}\nframes: $a ** $a ** $a ** $a",
        "vars: {a: x}\nframes: $a * 1000000000000",
    ],
)
def test_a_scene_cannot_run_code(tmp_path, text):
    refusal(tmp_path, text.replace("MARK", str(tmp_path / "ran")))
    assert not (tmp_path / "ran").exists()


def test_a_scene_cannot_read_the_environment(monkeypatch):
    monkeypatch.setenv("SECRET", "hunter2")
    text = "${oc.env:SECRET}"
    assert generate(scene(instruction=text)).scene.instruction == text
    with pytest.raises(InputError, match=r"nothing is named \$SECRET"):
        generate(scene(instruction="$SECRET"))


def test_a_fault_in_a_group_is_reported_where_it_is_written():
    data = scene(actor(count=5, at=[1, 1]), actor("late", at=[1, 1], depth="near"))
    with pytest.raises(InputError, match=r"actors\[1\]\.depth: must be a number"):
        generate(data)


def test_a_mistyped_scene_name_gets_a_suggestion():
    with pytest.raises(InputError, match="did you mean 'swap_seq'"):
        generate("swap_sq")


def _places(value, place=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*place, key)
            yield from _places(value[key], (*place, key))


def test_any_wrong_value_gives_a_clip_or_a_message():
    lane = {"points": [[0, 60], [80, 60], [80, 200]], "radius": 20}
    drive = {
        "kind": "route",
        "route": "lane",
        "speed": 3,
        "passes": {"x": 9},
        "give_way": {"gap": 1},
    }
    flight = {
        "kind": "bounce",
        "at": [50, 50],
        "velocity": [4, 2],
        "gravity": 1,
        "restitution": 0.5,
    }
    base = behind_wall(
        vars={"n": {"between": [1, 2]}},
        routes={"lane": lane},
        camera={
            "zoom": 1,
            "moves": [{"frame": 4, "zoom": 2}],
            "cuts": [{"frame": 9, "at": [70, 50]}],
        },
        labels=["car"],
        crossings=[{"actors": ["box", "b"], "frame": 5, "at": [60, 60]}],
        corruptions=[{"kind": "truncate", "actor": "box", "end": 5}],
        extras=[
            {
                "sprite": {"kind": "car"},
                "scale": 0.2,
                "motion": drive | {"changes": [{"frame": 3, "speed": 1}]},
            },
            {"count": "$n", "sprite": {"kind": "disc", "radius": 4}, "motion": flight},
            {"sprite": {"kind": "disc", "radius": 4}, "motion": {"kind": "wander", "speed": 2}},
        ],
    )
    base["actors"].append(actor("b", motion=line((0, 0), (99, 99)), attributes={"a": True}))
    generate(base)
    odd = [None, True, -1, 0, 1, 0.001, 1e6, 10**40, "x", "$n", [], [[]], {}, {1: 2}, float("inf")]
    random, places, refused = Random(0), list(_places(base)), 0
    for _ in range(500):
        data, (*path, last) = copy.deepcopy(base), random.choice(places)
        holder = data
        for step in path:
            holder = holder[step]
        holder[last] = random.choice(odd)
        try:
            generate(data).frames[0]
        except InputError:
            refused += 1
    assert 250 < refused < 490
