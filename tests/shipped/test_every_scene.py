"""What every shipped scene must have. Scenes are found by glob, so a new one is tested at once."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
import shapely
from shapely import affinity

from generator.render.renderer import Renderer
from generator.scene.library import scene_names
from tests.shipped.clips import SEEDS, clip
from tests.support.pixels import Mattes, assert_gold_matches_pixels

each_task = pytest.mark.parametrize("name", scene_names())
each_seed = pytest.mark.parametrize("seed", SEEDS)


def test_there_are_twenty_tasks():
    assert len(scene_names()) == 20


@each_task
@each_seed
def test_it_is_a_certified_task_whose_instruction_names_its_labels(name, seed):
    drawn = clip(name, seed)
    assert drawn._instance.certification["certified"] is True
    assert drawn.scene.about and "$" not in drawn.scene.instruction
    assert any(f"`{label.name}`" in drawn.scene.instruction for label in drawn.gold.labels)


@each_task
@each_seed
def test_targets_are_24_px_on_their_short_side(name, seed):
    gold = clip(name, seed).gold
    for track in gold.tracks:
        low, high = track.boxes[:, :2], track.boxes[:, 2:]
        whole = ((low > 0) & (high < gold.size)).all(axis=1)
        assert whole.any() and (high - low)[whole].min() >= 24, track.name


def _ground_taken(row):
    x, y, half_length, half_width, heading = row
    box = shapely.box(x - half_length, y - half_width, x + half_length, y + half_width)
    return affinity.rotate(box, heading, use_radians=True)


@each_task
@each_seed
def test_nothing_in_the_picture_passes_through_anything_else(name, seed):
    world = clip(name, seed)._instance.world
    for a, b in combinations((body for body in world.bodies if body.footprints), 2):
        if a.depth != b.depth or (a.is_fixture and b.is_fixture):
            continue
        first, second = a.footprints.rows, b.footprints.rows
        close = np.hypot(*(first - second)[:, :2].T) < first[:, 2:4].sum(1) + second[:, 2:4].sum(1)
        close &= world.in_picture(a.loose_bounds) & world.in_picture(b.loose_bounds)
        for frame in np.flatnonzero(close)[::4]:
            shared = _ground_taken(first[frame]) & _ground_taken(second[frame])
            assert shared.area < 1e-6, (a.name, b.name, frame)


@each_task
def test_every_seed_is_another_instance(name):
    first, second = (clip(name, seed).gold.tracks[0].boxes for seed in SEEDS[:2])
    length = min(len(first), len(second))
    assert not (np.abs(first[:length] - second[:length]) < 5).all()


@pytest.mark.parametrize("name", scene_names() + scene_names("examples"))
def test_gold_agrees_with_pixels(name):
    drawn = clip(name, 0)
    shown = [track for track in drawn.gold.tracks if not track.outside.all()]
    for track in sorted(shown, key=lambda track: -track.occluded.sum())[:2]:
        telling = [track.occluded, track.outside & ~np.isnan(track.boxes[:, 0]), ~track.outside]
        frames = [int(np.flatnonzero(mask)[mask.sum() // 2]) for mask in telling if mask.any()]
        assert assert_gold_matches_pixels(drawn, track.name, frames, 1.5)


@each_task
def test_the_target_stands_out_from_what_is_behind_it(name):
    drawn = clip(name, 0)
    track = drawn.gold.tracks[0]
    frame = int(np.argmax(track.visible_fraction))
    inside = Mattes(drawn, track.name).visible(frame) == 1
    with_it, without = drawn.frames[frame], _picture_without(drawn, track.name, frame)
    contrast = np.abs(with_it.astype(int) - without).max(axis=2)
    assert (contrast[inside] > 20).mean() > 0.6


def _picture_without(drawn, actor, frame):
    world = drawn._instance.world
    kept = [i for i, body in enumerate(world.bodies) if body.name != actor or body.is_fixture]
    others = tuple(world.bodies[index] for index in kept)
    return Renderer(replace(world, bodies=others, ranks=world.ranks[:, kept])).rgb(frame)
