"""Instances of a user's own sprite, motion, background and condition, in a scene as a dict."""

import json
from importlib.metadata import EntryPoint

import numpy as np
import pytest

from generator import (
    Cycle,
    InputError,
    Motion,
    Sketch,
    Sprite,
    Trajectory,
    generate,
    grade,
)
from generator.base import kinds
from generator.tracks.track import Key, Track
from tests.install.plugin.orbits import Centred, Chequered, Kite, Orbit


def scene(sprite=None, motion=None, **keys):
    kite = {"label": "kite", "sprite": sprite or Kite(), "motion": motion or Orbit(radius=30)}
    return {"size": [160, 120], "frames": 41, "actors": [kite], **keys}


def task(**conditions):
    return {"checks": [{"name": "only", "weight": 100, **conditions}]}


def test_gold_and_pixels_follow_the_instances():
    clip = generate(scene(background=Chequered()))
    assert clip.gold["kite"].boxes[[0, 10]].tolist() == [[90, 50, 130, 70], [60, 80, 100, 100]]
    picture = clip.frames[0]
    assert picture[55, 110].tolist() == [220, 20, 60]
    assert [picture[10, x].tolist() for x in (10, 30)] == [[0, 0, 0], [128, 128, 128]]


def test_a_saved_bundle_is_graded_by_the_users_condition(tmp_path):
    clip = generate(scene(task=task(mine=Centred(within=8))))
    bundle = clip.save(tmp_path / "kite", video=False)
    assert grade(bundle, clip.solution).score == 100
    still = Track.from_keys("", "kite", [Key(0, (90, 50, 130, 70))], 41)
    assert grade(bundle, clip.gold.annotation((still,)))["only"].measured == pytest.approx(60)

    manifest = json.loads((bundle / "manifest.json").read_text())
    manifest["scene"]["task"]["checks"][0]["mine"]["class"] = "os.system"
    (bundle / "manifest.json").write_text(json.dumps(manifest))
    with pytest.raises(InputError, match="is not loaded"):
        grade(bundle, clip.solution)


class Bowtie(Sprite):
    def draw(self, pose):
        art = Sketch()
        art.polygon("red", (0, 0), (10, 10), (10, 0), (0, 12))
        return art.drawing()


class Nothing(Sprite):
    def draw(self, pose):
        return None


class Jumper(Sprite):
    cycle = property(lambda self: Cycle(10, 4))

    def draw(self, pose):
        art = Sketch()
        art.box("red", 0, -100 * pose.phase, 10, 10)
        return art.drawing()


class Given(Motion):
    rows: int = 41
    value: str = "50"

    def trajectory(self, situation):
        return Trajectory(np.full((self.rows, 2), float(self.value)))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (scene(Bowtie()), r"actors\[0\].sprite: Bowtie.draw .* no proper shape"),
        (scene(Nothing()), "must return a Drawing"),
        (scene(Jumper()), "reaches beyond the first"),
        (scene(Kite), r"as in Kite\(\)"),
        (scene(Orbit(radius=1)), "must be keys and values"),
        (scene(motion=Given(rows=40)), r"actors\[0\].motion: Given.trajectory .* \(41, 2\)"),
        (scene(motion=Given(value="nan")), "finite"),
        (scene(task=task(mean_iou=Centred())), "`mean_iou` is taken"),
        (scene(task=task(mine=Centred)), r"as in Centred\(\)"),
        (scene(task=task(mean_io={})), "did you mean 'mean_iou'"),
    ],
)
def test_what_would_spoil_gold_or_a_verdict_is_refused(data, message):
    with pytest.raises(InputError, match=message):
        generate(data)


@pytest.mark.parametrize(
    ("targets", "message"),
    [
        (["no_such_module:Kite"], "cannot be loaded from no_such_module"),
        (["json:loads"], "no subclass of Sprite"),
        (["one:Kite", "other:Kite"], "one and other both register 'kite'"),
    ],
)
def test_a_broken_plugin_is_named(targets, message, monkeypatch):
    points = [EntryPoint("kite", target, "generator.sprites") for target in targets]
    monkeypatch.setattr(kinds, "_registered", lambda: points)
    with pytest.raises(InputError, match=message):
        generate(scene("kite"))


def test_a_plugin_cannot_replace_a_shipped_kind(monkeypatch):
    point = EntryPoint("rectangle", f"{Kite.__module__}:Kite", "generator.sprites")
    monkeypatch.setattr(kinds, "_registered", lambda: [point])
    box = generate(scene({"kind": "rectangle", "size": [10, 10]})).gold["kite"].boxes[0]
    assert box.tolist() == [105, 55, 115, 65]
