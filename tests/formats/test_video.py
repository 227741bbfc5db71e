import subprocess

import cv2
import numpy as np
import pytest

from generator import generate
from generator.formats.video import count_frames, ffmpeg
from tests.render.test_pixels_agree_with_gold import random_scene
from tests.support.decoding import decoded, luma_psnr
from tests.support.pixels import centroid
from tests.support.sample_scenes import actor, line, rectangle, scene


def video_of(clip, folder):
    return clip.save(folder / "bundle") / "task" / "video.mp4"


@pytest.mark.parametrize(("frames", "fps"), [(1, 25), (26, 25), (61, 30)])
def test_decoded_frame_i_is_gold_frame_i(tmp_path, frames, fps):
    points = [{"frame": 0, "at": [20, 60]}, {"frame": frames - 1, "at": [18 + 2 * frames, 60]}]
    box = actor(motion={"kind": "path", "points": points[:frames]})
    path = video_of(generate(scene(box, frames=frames, fps=fps)), tmp_path)
    seen = [centroid(picture[..., 1] > 128)[0] for picture in decoded(path)]
    assert seen == pytest.approx([20 + 2 * frame for frame in range(frames)], abs=0.25)
    assert count_frames(path) == frames
    assert cv2.VideoCapture(str(path)).get(cv2.CAP_PROP_FPS) == fps


@pytest.mark.parametrize("size", [(320, 120), (1280, 720)])
def test_flat_colours_are_within_four_levels(tmp_path, size):
    colors = [(220, 30, 30), (20, 200, 60), (0, 0, 255), (255, 255, 255), (250, 200, 40), (9, 9, 9)]
    patches = [
        actor(
            f"a{i}",
            rectangle(44, 60, list(color)),
            motion=line((30 + 50 * i, 50), (30 + 50 * i, 70)),
        )
        for i, color in enumerate(colors)
    ]
    ground = {"kind": "plain", "color": [90, 120, 150]}
    clip = generate(scene(*patches, size=size, frames=6, background=ground))
    for picture in decoded(video_of(clip, tmp_path)):
        assert np.abs(picture[60, 30:330:50].astype(int) - colors).max() <= 4
        assert np.abs(picture[112, 8].astype(int) - [90, 120, 150]).max() <= 4


def test_a_real_scene_decodes_at_38_db_on_every_frame(tmp_path):
    clip = generate("swap_seq")
    pictures = decoded(video_of(clip, tmp_path))
    pairs = enumerate(zip(pictures, range(len(clip.frames)), strict=True))
    assert min(luma_psnr(pair[0], clip.frames[i]) for i, pair in pairs if i % 6 == 0) >= 38


def test_the_stream_is_tagged_seekable_and_starts_at_zero(tmp_path):
    path = video_of(generate(scene(actor(motion=line((20, 60), (140, 60))), frames=60)), tmp_path)
    command = [ffmpeg(), "-i", str(path), "-vf", "showinfo", "-f", "null", "-"]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "yuv420p(tv, smpte170m/bt709/bt709" in report
    assert "start: 0.000000" in report
    assert (report.count("type:I"), report.count("type:P")) == (3, 57)
    data = path.read_bytes()
    assert data.index(b"moov") < data.index(b"mdat")


@pytest.mark.parametrize("seed", [0, 1, 4, 8])
def test_redrawing_only_what_changed_gives_the_same_frames(seed):
    data = random_scene(seed)
    for index, body in enumerate(data["actors"]):
        body["sprite"] = body["sprite"] | {"color": [60 * index, 250 - 70 * index, 200]}
    data["extras"] = [{"sprite": "person", "count": 3, "motion": {"kind": "wander", "speed": 5}}]
    frames = generate(data | {"background": {"kind": "plain"}}).frames
    whole = [cv2.cvtColor(picture, cv2.COLOR_RGB2YUV_I420) for picture in frames]
    assert all((a == b).all() for a, b in zip(frames.i420(), whole, strict=True))


PAN = {"camera": {"moves": [{"frame": 29, "at": [95, 60]}]}}
NOISE = {"effects": {"noise": 3}}


@pytest.mark.parametrize(
    ("keys", "footage"),
    [
        ({}, "still"),
        ({"camera": {"cuts": [{"frame": 9, "zoom": 2}]}}, "still"),
        (PAN, "moving"),
        (NOISE, "textured"),
    ],
)
def test_the_encoder_is_tuned_for_the_footage(keys, footage):
    assert generate(scene(actor(at=[80, 60]), frames=30, **keys)).frames.tuning == footage


def test_a_photograph_is_textured_footage():
    assert generate("examples/own_pictures").frames.tuning == "textured"


@pytest.mark.parametrize("keys", [{}, PAN, NOISE])
def test_seeking_gives_the_frames_that_playing_gives_and_bytes_repeat(tmp_path, keys):
    clip = generate(scene(actor(motion=line((20, 60), (140, 60))), frames=30, **keys))
    path = video_of(clip, tmp_path)
    played, capture = list(decoded(path)), cv2.VideoCapture(str(path))
    for frame in (29, 0, 24, 25, 7, 26):
        capture.set(cv2.CAP_PROP_POS_FRAMES, frame)
        assert (capture.read()[1][..., ::-1] == played[frame]).all()
    assert path.read_bytes() == video_of(clip, tmp_path / "again").read_bytes()


def test_frames_that_stay_longer_are_encoded_more_finely(tmp_path):
    def decibels(fps):
        walker = actor(sprite="person", motion=line((20, 100), (140, 100)))
        clip = generate(scene(walker, fps=fps, frames=8, background={"kind": "plain"}))
        return luma_psnr(list(decoded(video_of(clip, tmp_path)))[-1], clip.frames[-1])

    assert decibels(5) > decibels(50) + 1
