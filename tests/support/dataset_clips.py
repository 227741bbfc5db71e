"""Small bundles whose labels are in different orders, with a person who is only an extra."""

from generator import generate


def scene(*labels):
    """On frame f, actor n is a 20 px square with its top-left corner at (10 + 5f, 10 + 30n)."""
    actors = [
        {
            "label": label,
            "sprite": {"kind": "rectangle", "size": [20, 20], "color": "red"},
            "motion": {"kind": "path", "points": [{"at": [x, 20 + 30 * n]} for x in (20, 35)]},
        }
        for n, label in enumerate(labels)
    ]
    stroll = {"kind": "wander", "speed": 2, "area": [110, 80, 140, 100]}
    return {
        "size": [160, 120],
        "frames": 4,
        "background": {"kind": "plain", "color": "navy"},
        "levels": {"hard": {"fps": 30}},
        "actors": actors,
        "extras": [
            {"name": "walker", "sprite": "person", "motion": stroll},
            {"name": "wall", "sprite": {"kind": "rectangle", "size": [8, 8]}, "at": [80, 10]},
        ],
    }


def write_bundles(folder):
    """Five clips, with seven actors and five walkers in all. The last has no video."""
    casts = ("van", "bus"), ("bus", "van"), ("bus",), ("van",), ("van",)
    for seed, labels in enumerate(casts):
        clip = generate(scene(*labels), seed, level="hard" if seed == 1 else "standard")
        clip.save(folder / f"clip{seed}", video=seed < 4)
    return folder
