"""Frame n of the user's video is frame n of ours, and nothing else of their file comes along."""

import json
import pickle
from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pytest

from generator import InputError, generate, verify
from tests.footage.numbered import (
    number_on,
    numbers_in,
    picture,
    run_ffmpeg,
    scene,
    video,
    walkers,
)
from tests.support.decoding import files_of
from tests.support.sample_scenes import actor, line

UNEVEN = "-vf", "setpts='N+9*floor(N/7)'", "-fps_mode", "passthrough"


def turned(folder, frames):
    sideways = video(folder / "side.mp4", frames, stored=lambda pixels: np.rot90(pixels, 1))
    run_ffmpeg("-display_rotation", -90, "-i", sideways, "-c", "copy", folder / "clip.mp4")
    return folder / "clip.mp4"


def sequence(folder, frames):
    (folder / "seq/img1").mkdir(parents=True)
    (folder / "seq/seqinfo.ini").write_text("[Sequence]\nname=seq\nframeRate=14\n")
    for number in range(frames):
        pixels = picture(number, (161, 97))[..., ::-1]
        cv2.imwrite(str(folder / f"seq/img1/{number + 1}.jpg"), pixels)
    return folder / "seq"


SOURCES = {
    "B-frames": lambda at, n: video(
        at / "a.mp4", n, "-bf", 3, "-x264-params", "b-adapt=0:keyint=30"
    ),
    "open groups": lambda at, n: video(at / "a.mkv", n, "-x264-params", "open-gop=1:keyint=20"),
    "a variable rate": lambda at, n: video(at / "a.mp4", n, *UNEVEN),
    "a rotation flag": turned,
    "odd sides": lambda at, n: video(at / "a.mp4", n, "-pix_fmt", "yuv444p", size=(161, 97)),
    "a late start": lambda at, n: video(at / "a.ts", n, "-output_ts_offset", 7.3, "-g", 30),
    "AVI without times": lambda at, n: video(at / "a.avi", n, "-c:v", "mpeg4", "-bf", 2),
    "full range": lambda at, n: video(at / "a.mov", n, "-c:v", "mjpeg", "-pix_fmt", "yuvj420p"),
    "MOTChallenge": sequence,
}


@pytest.mark.parametrize("kind", SOURCES)
def test_every_frame_keeps_its_number(tmp_path, kind):
    source, tracks = SOURCES[kind](tmp_path, 160), walkers(tmp_path / "gt.txt", 160)
    clip = generate(scene(source, tracks))
    bundle = clip.save(tmp_path / "whole")
    assert numbers_in(bundle / "task/video.mp4") == list(range(160))
    assert verify(bundle).passed
    wanted = [159, 0, 1, 150, 149, 37]
    assert [number_on(clip.frames[n]) for n in wanted] == wanted
    assert clip.frames[0].shape[:2] in ((96, 160), (98, 162))

    part = generate(scene(source, tracks, start=131, end=150))
    assert numbers_in(part.save(tmp_path / "part") / "task/video.mp4") == list(range(131, 151))
    assert part.gold["track_1"].boxes[0].tolist() == [10 + 11 / 2, 30, 26 + 11 / 2, 80]


def test_frames_that_an_edit_list_hides_do_not_count(tmp_path):
    run_ffmpeg("-ss", 0.3, "-i", video(tmp_path / "a.mp4"), "-c", "copy", tmp_path / "cut.mp4")
    clip = generate(scene(tmp_path / "cut.mp4", walkers(tmp_path / "gt.txt", 31)))
    assert numbers_in(clip.save(tmp_path / "b") / "task/video.mp4") == list(range(9, 40))


@pytest.mark.parametrize(("kind", "fps"), [("B-frames", 30), ("MOTChallenge", 14)])
def test_the_rate_and_the_colours_are_the_sources(tmp_path, kind, fps):
    clip = generate(scene(SOURCES[kind](tmp_path, 40), walkers(tmp_path / "gt.txt")))
    capture = cv2.VideoCapture(str(clip.save(tmp_path / "b") / "task/video.mp4"))
    assert clip.gold.fps == capture.get(cv2.CAP_PROP_FPS) == fps
    assert capture.read()[1][60, 80, ::-1] == pytest.approx(clip.frames[0][60, 80], abs=5)


def test_threads_and_a_pickled_copy_read_the_right_frames(tmp_path):
    clip = generate(scene(video(tmp_path / "a.mp4"), walkers(tmp_path / "gt.txt")))
    with ThreadPoolExecutor(4) as pool:
        assert list(map(number_on, pool.map(clip.frames.__getitem__, range(40)))) == [*range(40)]
    assert number_on(pickle.loads(pickle.dumps(clip)).frames[7]) == 7


def test_no_sound_no_metadata_and_no_name_reach_the_task(tmp_path):
    tags = "-metadata", "title=hush-title", "-metadata", "location=+12.3456+065.4321/"
    source, silent = tmp_path / "hush-name.mp4", video(tmp_path / "silent.mp4")
    run_ffmpeg("-i", silent, "-f", "lavfi", "-i", "sine=d=1", "-c:v", "copy", *tags, source)
    assert b"hush-title" in source.read_bytes() and b"soun" in source.read_bytes()
    bundle = generate(scene(source, walkers(tmp_path / "hush-tracks.txt"))).save(tmp_path / "b")
    seen = b"".join(files_of(bundle / "task").values())
    assert not any(word in seen for word in (b"hush", b"soun", b"loci", b"12.3456"))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.m3u8", "#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:2,\nreal.ts\n#EXT-X-ENDLIST\n"),
        ("a.mp4", "ffconcat version 1.0\nfile real.ts\n"),
    ],
)
def test_a_playlist_is_refused_whatever_it_is_called(tmp_path, name, text):
    video(tmp_path / "real.ts")
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match="is no plain video"):
        generate(scene(tmp_path / name, walkers(tmp_path / "gt.txt")))


def test_an_address_is_refused(tmp_path):
    with pytest.raises(InputError, match="no address"):
        generate(scene("http://127.0.0.1:9/a.mp4", walkers(tmp_path / "gt.txt")))


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) * 2 // 3],
        lambda data: data[:-900] + bytes(range(256)) * 2 + data[-388:],
        lambda data: b"not a video at all",
    ],
    ids=["empty", "cut short", "overwritten", "text"],
)
def test_a_damaged_video_gets_one_message_and_no_bundle(tmp_path, damage):
    source = video(tmp_path / "a.mp4", 40, "-movflags", "+faststart")
    source.write_bytes(damage(source.read_bytes()))
    with pytest.raises(InputError, match=r"a\.mp4: is damaged, or is no video \([^\n@]+\)$"):
        generate(scene(source, walkers(tmp_path / "gt.txt"))).save(tmp_path / "b")
    assert not (tmp_path / "b").exists()


def test_a_folder_needs_every_picture_and_a_rate(tmp_path):
    folder, tracks = sequence(tmp_path, 40), walkers(tmp_path / "gt.txt")
    (folder / "seqinfo.ini").unlink()
    with pytest.raises(InputError, match="states no rate"):
        generate(scene(folder, tracks))
    assert generate(scene(folder / "img1", tracks) | {"fps": 10}).gold.fps == 10
    (folder / "img1/20.jpg").unlink()
    with pytest.raises(InputError, match=r"21\.jpg: does not follow 19\.jpg"):
        generate(scene(folder, tracks) | {"fps": 10})


def test_other_seeds_copy_the_video_until_the_source_changes(tmp_path, monkeypatch):
    footage = scene(video(tmp_path / "a.mp4"), walkers(tmp_path / "gt.txt"))
    first = generate(footage, 1).save(tmp_path / "own-1")
    with monkeypatch.context() as patched:
        patched.setattr("generator.clip.bundle.video.encode", None)
        patched.setattr("generator.clip.bundle.video._last_written", {})
        second = generate(footage, 2).save(tmp_path / "own-2")
    assert files_of(first / "task") == files_of(second / "task") and verify(second).passed
    video(tmp_path / "a.mp4", 40, "-vf", "reverse")
    third = generate(footage, 3).save(tmp_path / "own-3")
    assert numbers_in(third / "task/video.mp4") == list(range(39, -1, -1))


def test_sprites_over_a_video_have_exact_gold_and_the_video_no_flow(tmp_path):
    background = {"kind": "video", "file": str(video(tmp_path / "a.mp4")), "start": 5}
    clip = generate({"background": background, "actors": [actor(motion=line((20, 60), (88, 60)))]})
    assert (clip.gold.size, clip.gold.frames, clip.gold.fps) == ((160, 96), 35, 30)
    assert clip.gold["box"].boxes[10].tolist() == [30, 55, 50, 65]
    white = (clip.frames[10][24:] == 255).all(axis=2).nonzero()
    assert [white[1].min(), white[0].min() + 24, white[1].max() + 1] == [30, 55, 50]
    bundle = clip.save(tmp_path / "b")
    assert numbers_in(bundle / "task/video.mp4") == list(range(5, 40))
    assert (
        json.loads((bundle / "manifest.json").read_text())["scene"]["background"]["file"] == "a.mp4"
    )
    assert (clip.flow_valid[10] == (clip.masks[10] == 1)).all()
    assert clip.points([(10, 40, 60), (10, 100, 80)]).visible.sum(axis=1).tolist() == [35, 1]
    with pytest.raises(InputError, match="has only 35 frames from frame 5 on"):
        generate({"background": background, "frames": 36})
    half = generate({"background": background, "size": [80, 48]}).frames[2]
    assert number_on(half.repeat(2, axis=0).repeat(2, axis=1)) == 7
