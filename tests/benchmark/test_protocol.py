"""The protocol's rules, and the solution agent's plan, as far as they need no browser."""

import hashlib
from importlib.resources import files

import pytest

from generator import InputError, generate
from generator.benchmark.browsing import protocol
from generator.benchmark.browsing.actions import NEEDS, Action
from generator.benchmark.solving.plan import gestures
from generator.formats.bundle import Bundle
from tests.support.command_line import ROOT

# A strong model's actions in a live CVAT, with that task's mean looks and edits.
MEASURED = {
    "turn_seq": (141, 5, 5),
    "drift_seq": (151, 3, 6),
    "ball_seq": (375, 56, 24),
    "mot_full": (663, 273, 72),
    "hard cut_seq": (242, 66, 10),
    "hard ball_seq": (514, 99, 36),
    "hard mot_dense": (1355, 176, 108),
}


def budget(looks, edits):
    return protocol.budget(Bundle(ROOT, {"effort": {"looks": looks, "edits": edits}}))


@pytest.mark.parametrize("task", MEASURED)
def test_the_budget_covers_measured_work_at_one_action_a_step(task):
    actions, *effort = MEASURED[task]
    assert actions <= budget(*effort) < 4 * actions


def test_the_budget_hides_small_differences_of_effort():
    assert [budget(6, edits) for edits in (1, 12, 13, 32, 33)] == [250, 250, 500, 500, 1000]


def test_a_bundle_of_the_first_release_has_a_budget():
    assert protocol.budget(Bundle.open(ROOT / "tests/released/format_1/bundle")) == 250


def test_a_change_to_the_protocol_needs_a_new_version():
    """If this fails and the change could move a score, raise VERSION. Then renew the digest."""
    settings = {name: value for name, value in vars(protocol).items() if name.isupper()}
    editors = files("generator.benchmark.browsing") / "editors"
    scripts = [each.read_text("utf-8") for each in sorted(editors.iterdir(), key=str)]
    digest = hashlib.sha256(repr([settings, NEEDS, scripts]).encode()).hexdigest()[:12]
    assert (protocol.VERSION, digest) == (1, "c026d27f21b0")


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("ctrl+s", ["Control", "s"]),
        ("CTRL + S", ["Control", "s"]),
        ("Return", ["Enter"]),
        ("N", ["n"]),
        ("alt+Right", ["Alt", "ArrowRight"]),
        ("Shift_L+Page_Down", ["Shift", "PageDown"]),
        ("ctrl++", ["Control", "+"]),
        ("+", ["+"]),
        (2, ["2"]),
    ],
)
def test_keys_are_read_as_models_spell_them(text, keys):
    assert Action.read({"action": "key", "text": text, "coordinate": None}).chord() == keys


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        ({"action": "navigate", "text": "file:///"}, "'navigate' is no action"),
        ({"action": "left_clik"}, "did you mean 'left_click'"),
        ({"action": "left_click_drag", "coordinate": [1, 2]}, "needs start_coordinate"),
        ({"action": "left_click", "coordinate": [1400, 2]}, "coordinate: .* 1366"),
        ({"action": "zoom", "region": [10, 10, 10, 20]}, "left, top, right, bottom"),
        ({"action": "key", "text": "ctrl+banana"}, "'banana' is no key"),
        ({"action": "key", "text": " "}, "needs text"),
        ({"action": "wait", "duration": 1000}, "duration: .* 30"),
        ("click", "valid dictionary"),
    ],
)
def test_a_bad_action_is_refused_in_words_that_an_agent_can_use(action, cause):
    with pytest.raises(InputError, match=cause):
        Action.read(action)


class Noting:
    def __init__(self):
        self.names = []

    def __getattr__(self, name):
        return lambda *_: self.names.append(name)


@pytest.mark.parametrize(
    ("scene", "can_regroup", "expected"),
    [
        ("swap_seq", True, ["split", "split", "merge", "merge"]),
        ("swap_seq", False, ["change", "change"]),
        ("drift_seq", True, ["change"]),
        ("slow_seq", True, ["draw"]),
    ],
)
def test_the_solution_agent_mends_only_what_is_wrong(tmp_path, scene, can_regroup, expected):
    bundle = Bundle.open(generate(scene, level="easy").save(tmp_path / "b", video=False))
    editor = Noting()
    for gesture in gestures(bundle, can_regroup=can_regroup):
        gesture(editor)
    assert editor.names == expected
