"""Arcs must give the very gold that polygon overlay gives."""

import math

import numpy as np
import pytest

from generator import generate
from generator.measure import extents
from tests.support.sample_scenes import actor, rectangle, scene

MEASURES = ("boxes", "visible_boxes", "visible_fraction", "occluded", "outside")


def between(low, high):
    return {"between": [float(low), float(high)]}


def crowd(count, radius, frames=4, body=None, **keys):
    points = [{"at": [between(-20, 180), between(-20, 140)]}] * 2
    discs = {
        "label": "disc",
        "count": count,
        "sprite": {"kind": "disc", "radius": radius},
        "motion": {"kind": "path", "points": points},
    }
    return scene(discs | (body or {}), frames=frames, **keys)


ON_A_GRID = [
    {"at": [f"{x} * ($i % 8) + {start}", "20 * ($i // 8)"]} for x, start in ((20, 0), (-20, 160))
]
CROWDS = {
    "loose": crowd(40, 9),
    "buried": crowd(250, 16, frames=2),
    "of all sizes": crowd(40, between(0.4, 45)),
    "taller than the picture": crowd(8, between(20, 90)),
    "rolling in a mirror, under zoom": crowd(
        40,
        between(4, 20),
        body={"heading": "roll"},
        mirror=True,
        camera={"moves": [{"frame": 3, "zoom": 1.7}]},
    ),
    "behind a wall": crowd(40, 12, occluders=[{"sprite": rectangle(20, 60), "at": [80, 60]}]),
    "touching and coinciding": crowd(
        24, "10 + 10 * ($i % 2)", frames=9, body={"motion": {"kind": "path", "points": ON_A_GRID}}
    ),
}


@pytest.mark.parametrize("name", CROWDS)
def test_arcs_and_overlay_agree_to_the_last_digit(name, monkeypatch):
    by_arcs = generate(CROWDS[name]).gold
    monkeypatch.setattr(extents, "_by_arcs", lambda *_: None)
    by_overlay = generate(CROWDS[name]).gold
    assert any(track.occluded.any() for track in by_overlay.tracks)
    for ours, theirs in zip(by_arcs.tracks, by_overlay.tracks, strict=True):
        for measure in MEASURES:
            np.testing.assert_array_equal(getattr(ours, measure), getattr(theirs, measure), measure)


def test_a_crowd_of_discs_leaves_almost_nothing_to_overlay(monkeypatch):
    overlay, left = extents.overlay, []

    def counting(world, cast, wanted):
        left.extend(wanted)
        return overlay(world, cast, wanted)

    monkeypatch.setattr(extents, "overlay", counting)
    generate(CROWDS["buried"])
    assert len(left) > 400
    assert np.mean(left) < 0.02


def test_a_disc_behind_another_shows_what_the_lens_formula_leaves():
    disc = {"kind": "disc", "radius": 20}
    gold = generate(scene(actor("far", disc, at=[60, 60]), actor("near", disc, at=[85, 60]))).gold
    half_angle = math.acos(12.5 / 20)
    hidden = (2 * half_angle - math.sin(2 * half_angle)) / math.pi
    assert gold["far"].visible_fraction[0] == pytest.approx(1 - hidden, abs=1e-3)
    assert gold["far"].visible_boxes[0].tolist() == [40, 40, 72.5, 80]
