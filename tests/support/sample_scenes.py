"""Small scenes whose answers are known by arithmetic."""


def rectangle(width=20, height=10, color="white"):
    return {"kind": "rectangle", "size": [width, height], "color": color}


def line(start, end):
    return {"kind": "path", "points": [{"at": list(start)}, {"at": list(end)}]}


def scene(*actors, frames=20, size=(160, 120), **keys):
    background = {"kind": "plain", "color": "black"}
    return {
        "size": list(size),
        "frames": frames,
        "background": background,
        "actors": list(actors),
    } | keys


def actor(name="box", sprite=None, **keys):
    return {"name": name, "label": "car", "sprite": sprite or rectangle()} | keys


def behind_wall(**keys):
    """On frame f the box is (2 + 6f, 35, 18 + 6f, 45). The wall spans x = 56..86."""
    box = actor(sprite=rectangle(16, 10), motion=line((10, 40), (124, 40)))
    return scene(box, occluders=[{"sprite": rectangle(30, 60, "blue"), "at": [71, 40]}]) | keys
