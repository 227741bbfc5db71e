"""What `ladder/spot` promises. The manual has the figures for its solver and for single frames."""

from dataclasses import replace
from functools import cache
from itertools import combinations, pairwise

import numpy as np
import pytest

from generator import Annotation, generate, grade, scene_levels
from generator.benchmark.browsing import protocol
from generator.formats.bundle import Bundle
from generator.render.renderer import Renderer
from generator.scene.source import load

RUNGS = [f"rung{number}" for number in range(1, 9)]
each_rung = pytest.mark.parametrize("rung", RUNGS)


@cache
def at(rung, tool="cvat"):
    return generate("ladder/spot", 1, level=rung, overrides={"task.tool": tool})


def test_the_rungs_differ_only_in_vars_and_each_is_harder():
    assert scene_levels("ladder/spot") == ("standard", *RUNGS)
    written = [load("ladder/spot", level=rung).data for rung in RUNGS]
    assert written[0] == load("ladder/spot").data
    for below, above in pairwise(written):
        assert below | {"vars": None} == above | {"vars": None}
        steps = [
            sign * (above["vars"][name] - below["vars"][name])
            for name, sign in (("camouflage", 1), ("kept", -1), ("length", -1), ("view", 1))
        ]
        assert min(steps) >= 0 < max(steps)


@each_rung
@pytest.mark.parametrize("tool", ["cvat", "label_studio"])
def test_it_certifies_and_states_the_size_and_the_tolerance(rung, tool):
    clip = at(rung, tool)
    assert clip._instance.certification["certified"] is True
    length = load("ladder/spot", level=rung).data["vars"]["length"]
    said = " ".join(clip.scene.instruction.split())
    assert f"{length} pixels long" in said and "must reach 0.5" in said and "IoU 0.3" in said
    sides = np.concatenate([np.diff(t.boxes.reshape(-1, 2, 2), axis=1) for t in clip.gold.tracks])
    assert 0.95 * length < sides.max() < 1.02 * length


def test_the_instruction_does_not_depend_on_the_number_of_fish():
    clips = [generate("ladder/spot", vars={"animals": count}) for count in (2, 3)]
    assert clips[0].scene.instruction == clips[1].scene.instruction


@each_rung
def test_fish_keep_moving_apart_and_in_the_picture_and_clear_of_the_stones(rung):
    clip = at(rung)
    boxes = [track.boxes for track in clip.gold.tracks]
    for own in boxes:
        assert (own[:, :2] > 0).all() and (own[:, 2:] < clip.gold.size).all()
        assert np.hypot(*np.diff(own[:, :2] + own[:, 2:], axis=0).T).min() / 2 > 2
    for a, b in combinations(boxes, 2):
        assert ((a[:, :2] >= b[:, 2:]) | (b[:, :2] >= a[:, 2:])).any(axis=1).all()
    for frame in range(0, clip.gold.frames, 8):
        stones = [own for n, own in clip.whole_masks[frame].items() if n > len(boxes)]
        assert not (np.any(stones, axis=0) & (clip.masks[frame] > 0)).any()


def test_the_fish_fade_over_four_rungs_and_leave_only_their_grains_from_the_fifth():
    def darkening(rung):
        faint = {
            f"{wearer}.mottle.contrast": 1e-4 for wearer in ("background", "actors.fish.sprite")
        }
        clip = generate("ladder/spot", 1, level=rung, overrides=faint)
        world, count = clip._instance.world, len(clip.gold.tracks)
        bare = replace(world, bodies=world.bodies[:-count], ranks=world.ranks[:, :-count])
        change = Renderer(bare, **dict(clip.scene.effects)).rgb(9).astype(int) - clip.frames[9]
        return np.abs(change).sum() / 3 / (clip.masks[9] > 0).sum()

    first, second, third, fourth, fifth = map(darkening, RUNGS[:5])
    assert first > 60 > second > third > fourth > 10 and fifth == 0


@each_rung
def test_the_work_is_small_and_the_budget_large(rung, tmp_path):
    bundle = Bundle.open(at(rung).save(tmp_path / "bundle", video=False))
    assert bundle.manifest["effort"]["keyframes"] <= 7 * len(bundle.gold.tracks) <= 28
    assert protocol.budget(bundle) == 1000


def test_boxes_an_eighth_of_a_fish_off_pass_and_one_fish_too_few_or_too_many_fails(tmp_path):
    clip = at("rung8")
    bundle, true = clip.save(tmp_path / "bundle", video=False), [t.boxes for t in clip.gold.tracks]

    def passes(tracks):
        ids, frames = np.indices((len(tracks), clip.gold.frames)).reshape(2, -1)
        rows = Annotation.from_rows(frames, ids, np.concatenate(tracks), labels=["fish"] * len(ids))
        return grade(bundle, rows).passed

    assert passes([boxes + np.array([6, 0, 6, 0]) for boxes in true])
    assert not passes(true[1:])
    assert not passes([*true, np.tile([0, 0, 40, 40], (clip.gold.frames, 1))])
