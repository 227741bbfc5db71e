import colorsys
import math
import random
from itertools import pairwise, product

import numpy as np
import pytest
import shapely
from pydantic import TypeAdapter, ValidationError

from generator.base.colors import rgb
from generator.world.art.palette import TRIM
from generator.world.sprites import AnySprite
from generator.world.sprites.base import Pose
from generator.world.sprites.gait import joint

SPRITES = TypeAdapter(AnySprite)
VEHICLES = ("car", "van", "truck", "bus")
BODIES = ("sedan", "hatchback", "suv", "estate")
WALKERS = [{"kind": "person"}, {"kind": "person", "gait": "run"}, {"kind": "deer"}, {"kind": "dog"}]
EVERY = [
    *WALKERS,
    {"kind": "person", "hat": "red", "headband": "white", "vest": "yellow", "bag": "navy"},
    {"kind": "cyclist"},
    *({"kind": kind, "view": view} for kind in VEHICLES for view in ("side", "top")),
    *({"kind": "car", "body": body, "view": view} for body in BODIES for view in ("side", "top")),
    {"kind": "flatfish"},
    {"kind": "forklift"},
    {"kind": "forklift", "load": True},
    {"kind": "ball", "radius": 0.02},
    {"kind": "ball", "pattern": "football", "radius": 5},
    *({"kind": kind, "size": size} for kind in ("deer", "dog") for size in (0.5, 2)),
]


def name(keys):
    return "-".join(map(str, keys.values()))


def sprite(seed=None, **keys):
    """The sprite with these keys and, given a seed, a draw for each key that varies."""
    plain = SPRITES.validate_python(keys)
    if seed is None:
        return plain
    chance = random.Random(seed)
    drawn = {
        key: chance.choice(draw["choice"]) if "choice" in draw else chance.uniform(*draw["between"])
        for key, draw in plain.varied.items()
    }
    return SPRITES.validate_python(drawn | keys)


def cycle_of(actor, effort=1):
    poses = actor.cycle.poses if actor.cycle else 1
    return [actor.draw(Pose(index / poses, effort)) for index in range(poses)]


def size_of(drawing):
    return np.ptp(drawing.hull, axis=0)


def solids(drawing):
    return [part for part in drawing.parts if not part.detail]


def on_ground(drawing):
    """Where each corner that touches the ground is, by its part and its place in that part."""
    return {
        (index, corner): x
        for index, part in enumerate(solids(drawing))
        for corner, (x, y) in enumerate(shapely.get_coordinates(part.shape))
        if abs(y) < 1e-9
    }


@pytest.mark.parametrize("keys", EVERY, ids=name)
def test_every_pose_is_one_valid_piece(keys):
    for seed in (None, 1, 2):
        actor = sprite(seed, **keys)
        assert min(actor.footprint) > 0
        for effort in (0, 0.5, 1) if actor.cycle and actor.cycle.rests else (1,):
            for drawing in cycle_of(actor, effort)[: None if effort else 1]:
                assert shapely.is_valid([part.shape for part in drawing.parts]).all()
                assert drawing.silhouette.is_valid
                assert drawing.silhouette.geom_type == "Polygon"


@pytest.mark.parametrize("keys", EVERY, ids=name)
def test_the_origin_is_on_the_ground_in_side_views_and_otherwise_in_the_middle(keys):
    actor = sprite(**keys)
    bounds = np.array([drawing.silhouette.bounds for drawing in cycle_of(actor)])
    if actor.natural_heading == "face":
        assert bounds[:, 3].max() == pytest.approx(0, abs=1e-9)
    else:
        assert bounds[0, :2] == pytest.approx(-bounds[0, 2:], abs=0.02)


@pytest.mark.parametrize("gait", ["walk", "run"])
@pytest.mark.parametrize("extras", [{}, {"bag": "navy", "hat": "red", "hairstyle": "ponytail"}])
def test_a_persons_box_keeps_its_width_over_a_stride(gait, extras):
    tops = ("tshirt", "coat", "dress") if gait == "walk" else ("tshirt",)
    for height, build, top in product((1.5, 1.75, 2.0), (0.85, 1.25), tops):
        person = sprite(kind="person", gait=gait, height=height, build=build, top=top, **extras)
        assert size_of(person.draw(Pose(0, 0)))[0] >= 0.5
        for effort in (0.5, 1):
            widths = [size_of(drawing)[0] for drawing in cycle_of(person, effort)]
            assert min(widths) >= 0.5
            assert max(widths) <= 1.35 * min(widths)


@pytest.mark.parametrize("keys", WALKERS, ids=name)
def test_a_foot_on_the_ground_moves_back_at_the_speed_of_travel(keys):
    actor = sprite(3, **keys)
    contacts = [on_ground(drawing) for drawing in cycle_of(actor)]
    moves = [
        [after[corner] - before[corner] for corner in before.keys() & after.keys()]
        for before, after in pairwise([*contacts, contacts[0]])
    ]
    # Only a runner leaves the ground.
    assert np.mean([bool(move) for move in moves]) >= (0.5 if "gait" in keys else 1)
    assert np.concatenate(moves) == pytest.approx(-actor.cycle.distance / actor.cycle.poses)


def test_a_deer_sets_its_four_feet_down_one_at_a_time():
    feet = [{part for part, _ in on_ground(pose)} for pose in cycle_of(sprite(kind="deer"))]
    landings = [len(after - before) for before, after in pairwise([*feet, feet[0]])]
    assert [count for count in landings if count] == [1, 1, 1, 1]
    assert min(map(len, feet)) == 2


@pytest.mark.parametrize("keys", WALKERS, ids=name)
def test_the_standing_pose_is_the_same_at_every_phase(keys):
    first, *others = cycle_of(sprite(**keys), effort=0)
    assert all(np.allclose(first.hull, other.hull) for other in others)


@pytest.mark.parametrize("kind", [*VEHICLES, "cyclist"])
def test_wheels_roll_without_slipping(kind):
    actor = sprite(kind=kind)
    before, after = cycle_of(actor)[:2]
    lowest = before.hull[np.abs(before.hull[:, 1]) < 1e-9]
    moving = [
        (shapely.get_coordinates(old.shape) @ [1, 1j], shapely.get_coordinates(new.shape) @ [1, 1j])
        for old, new in zip(before.parts, after.parts, strict=True)
        if old.color == TRIM and old.shape.area > 0.002 and not old.shape.equals(new.shape)
    ]
    old, new = moving[-1]  # the front wheel's spokes, or a slot between them
    # A turn by `spin` about `hub` takes the old points to the new ones.
    spin = (new[1] - new[0]) / (old[1] - old[0])
    hub = (new[0] - spin * old[0]) / (1 - spin)
    assert hub.real == pytest.approx(lowest[:, 0].max())
    assert np.angle(spin) * -hub.imag == pytest.approx(actor.cycle.distance / actor.cycle.poses)


@pytest.mark.parametrize("kind", [*VEHICLES, "cyclist"])
def test_a_wheels_cycle_closes(kind):
    actor = sprite(kind=kind)
    first, last = (
        shapely.union_all([part.shape for part in drawing.parts if part.color == TRIM])
        for drawing in (actor.draw(Pose(0)), actor.draw(Pose(1 - 1e-9)))
    )
    assert first.symmetric_difference(last).area < 1e-6


@pytest.mark.parametrize("kind", VEHICLES)
def test_a_vehicles_poses_share_their_solid_parts(kind):
    first, second = cycle_of(sprite(kind=kind))[:2]
    assert all(a is b for a, b in zip(solids(first), solids(second), strict=True))


@pytest.mark.parametrize(
    ("keys", "length", "height"),
    [
        ({"kind": "car"}, 4.5, 1.45),
        ({"kind": "van"}, 5.2, 2.25),
        ({"kind": "truck"}, 7.4, 3.35),
        ({"kind": "bus"}, 11, 3.15),
        ({"kind": "cyclist"}, 1.76, 1.75),
    ],
)
def test_side_views_have_real_proportions(keys, length, height):
    assert size_of(sprite(**keys).draw(Pose())) == pytest.approx((length, height), rel=0.02)


@pytest.mark.parametrize("height", [1.5, 2.0])
def test_a_person_stands_as_tall_as_asked(height):
    standing = sprite(kind="person", height=height).draw(Pose(0, 0))
    assert size_of(standing)[1] == pytest.approx(height, abs=0.02)


def test_a_bus_hides_a_van_that_is_a_little_further_off():
    bus, van = (sprite(kind=kind).draw(Pose()).silhouette for kind in ("bus", "van"))
    assert bus.contains(shapely.transform(van, lambda points: points - (0, 0.25)))


@pytest.mark.parametrize("load", [False, True])
def test_a_forklift_is_much_longer_than_wide(load):
    length, width = size_of(sprite(kind="forklift", load=load).draw(Pose()))
    assert length >= 1.9 * width


def test_a_flatfish_is_as_long_as_asked():
    assert size_of(sprite(kind="flatfish", length=0.5).draw(Pose())) == pytest.approx(
        (0.5, 0.31), abs=0.005
    )


def test_a_ball_is_a_disc_about_its_origin():
    disc = sprite(kind="ball", radius=0.3).draw(Pose()).silhouette
    assert disc.bounds == pytest.approx((-0.3, -0.3, 0.3, 0.3))
    assert disc.area == pytest.approx(math.pi * 0.09, rel=0.001)


@pytest.mark.parametrize("kind", VEHICLES)
def test_no_vehicle_is_reddish_unless_asked(kind):
    vehicle = sprite(kind=kind)
    for color in [vehicle.color, *map(rgb, vehicle.varied["color"]["choice"])]:
        hue, saturation, _ = colorsys.rgb_to_hsv(*color)
        assert saturation < 0.1 or 40 < 360 * hue < 270


@pytest.mark.parametrize(
    "keys",
    [
        {"kind": "person", "height": 175},
        {"kind": "person", "build": 0},
        {"kind": "deer", "size": -1},
        {"kind": "ball", "radius": 0},
        {"kind": "car", "body": "pickup"},
    ],
    ids=name,
)
def test_values_that_cannot_be_drawn_are_refused(keys):
    with pytest.raises(ValidationError):
        sprite(**keys)


def test_a_knee_keeps_both_bones_their_length_and_bends_forward():
    assert joint(-8j, 0, 5, 5) == pytest.approx(3 - 4j)
    assert joint(-8j, 0, 5, 5, bend=-1) == pytest.approx(-3 - 4j)
