"""What the UI shows, read from its canvases and its text."""

import json

import numpy as np
import pytest
from playwright.sync_api import expect

from generator.formats.sources import read_annotation
from tests.servers.label_studio.server import until
from tests.support.sample_scenes import actor, line, rectangle, scene

SIZE = (640, 360)


@pytest.mark.parametrize("fps", [25, 30])
def test_the_uis_frame_n_is_our_frame_n_minus_1(opened, fps):
    # On our frame f the square's centre is at x = 20 + 10 f.
    square = actor(sprite=rectangle(16, 16), motion=line((20, 180), (610, 180)))
    _, _, editor = opened(scene(square, frames=60, size=SIZE, fps=fps))
    assert editor.bright_spot() == pytest.approx((20, 180), abs=1)

    # Around both of the video's own keyframes, forwards, backwards, and at both ends.
    for number in [2, 3, 4, 25, 26, 27, 59, 60, 52, 51, 50, 13, 1]:
        before = editor.bright_spot()
        editor.go_to(number)
        spot = until(editor.bright_spot, "a new picture", lambda seen, old=before: seen != old)
        assert spot == pytest.approx((20 + 10 * (number - 1), 180), abs=1), f"UI frame {number}"


def gap_scene(*others, **keys):
    """On frame f the box spans x = 100 + 10 f to 140 + 10 f: behind the wall on frames 16 to 22."""
    hider = actor("hider", rectangle(40, 30), motion=line((120, 300), (510, 300)))
    wall = {"sprite": rectangle(110, 60, "blue"), "at": [310, 300]}
    return scene(hider, *others, frames=40, size=SIZE, occluders=[wall], **keys)


def corners_of(entry):
    """A gold box's corners. With y downwards, a product by e^(i angle) turns clockwise."""
    left, top, right, bottom = entry["box"]
    centre = complex(left + right, top + bottom) / 2
    upright = np.array([complex(x, y) for x in (left, right) for y in (top, bottom)])
    return centre + (upright - centre) * np.exp(1j * np.radians(entry["angle"]))


def worst_miss(drawn, gold):
    """How far the furthest gold corner is from a corner of the box painted for it."""
    if len(drawn) != len(gold):
        return np.inf
    drawn = [corners @ [1, 1j] for corners in drawn]
    return max(min(np.abs(g[:, None] - d).min(axis=1).max() for d in drawn) for g in gold)


def test_rotated_boxes_and_outside_gaps_are_painted_where_gold_has_them(opened, server, tmp_path):
    bend = [{"at": at} for at in ([80, 190], [300, 60], [560, 130], [330, 200])]
    motion = {"kind": "path", "smooth": True, "points": bend}
    turner = actor("turner", rectangle(90, 30), box="rotated", heading="turn", motion=motion)
    # A start exists only where there is a fault. This one moves no box.
    fault = {"kind": "fragment", "actor": "turner", "frame": 30}
    bundle, project, editor = opened(
        gap_scene(turner, corruptions=[fault], keyframes={"max_error": 0.1})
    )
    tracks = json.loads((bundle / "gold" / "tracks.json").read_text())["tracks"]
    hider, turner = (track["frames"] for track in tracks)
    assert [entry["frame"] for entry in hider if entry["outside"]] == list(range(16, 23))
    assert len({entry["angle"] % 360 // 90 for entry in turner}) >= 3

    # The turner moves by over 10 px a frame, so what was painted before can never pass.
    for frame, entries in enumerate(zip(hider, turner, strict=True)):
        editor.go_to(frame + 1)
        gold = [corners_of(entry) for entry in entries if not entry["outside"]]
        until(editor.drawn, f"frame {frame}", lambda drawn, g=gold: worst_miss(drawn, g) <= 1.5)

    editor.submit()
    export = read_annotation(server.export(project, tmp_path / "export.json"), size=SIZE)
    rows = [track.key_at(row) for track in export.tracks for row in range(len(track.frames))]
    for frame, entries in enumerate(zip(hider, turner, strict=True)):
        back = [corners_of(key._asdict()) for key in rows if key.frame == frame]
        gold = [corners_of(entry) for entry in entries if not entry["outside"]]
        assert worst_miss([np.column_stack([c.real, c.imag]) for c in back], gold) <= 0.2


def test_a_gap_made_with_the_lifespan_button_is_read_back_on_its_frames(opened, server, tmp_path):
    bundle, project, editor = opened(gap_scene())
    editor.trace(read_annotation(bundle / "gold" / "solution.xml").tracks[0])
    editor.submit()

    (track,) = read_annotation(server.export(project, tmp_path / "export.json"), size=SIZE).tracks
    shown = [*range(16), *range(23, 40)]
    assert track.frames.tolist() == shown
    boxes = [(100 + 10 * frame, 285, 140 + 10 * frame, 315) for frame in shown]
    assert track.boxes == pytest.approx(np.array(boxes), abs=1)


def test_markup_in_instructions_and_labels_stays_text(opened, page, server, tmp_path):
    labels = ['<b>a</b> &amp; "b"', "<img src=x onerror=window.ran=1>", "$video", "<i>$5 &lt; $6"]
    lines = ["Box <b>it</b> &lt; <img src=x onerror=window.ran=1>", "<script>window.ran=1</script>"]
    written = [label.replace("$", "$$") for label in labels]
    box = actor(sprite=rectangle(60, 40), at=[300, 200], label=written[2])
    bundle, project, editor = opened(
        scene(box, size=SIZE, labels=written, instruction="\n\n".join(lines))
    )
    _blank, *chips = page.locator(".lsf-label .lsf-label__text").all_inner_texts()
    assert [chip.replace("\u200b", "") for chip in chips] == labels

    editor.trace(read_annotation(bundle / "gold" / "solution.xml").tracks[0])
    editor.submit()
    export = read_annotation(server.export(project, tmp_path / "export.json"), size=SIZE)
    assert [track.label for track in export.tracks] == ["$video"]

    page.get_by_role("button", name="Instructions").click()
    instruction = page.get_by_text("Box <b>")
    expect(instruction).to_be_visible()
    assert instruction.inner_text().split("\n\n") == lines
    assert page.evaluate("window.ran") is None
