"""The examples, run as a user runs them. They need the trackers that the guide installs."""

import subprocess
import sys
from pathlib import Path

from PIL import Image


def run(script, *arguments):
    command = [sys.executable, Path(__file__).with_name(script), *arguments]
    lines = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    return [line.split() for line in lines.splitlines()]


def test_a_perfect_detector_leaves_the_tracker_only_its_first_frame_to_miss(tmp_path):
    scene = tmp_path / "alone.yaml"
    scene.write_text("""
frames: 50
detector: {perfect: true}
actors:
  - label: block
    sprite: {kind: rectangle, size: [40, 40]}
    motion: {kind: path, points: [{at: [100, 100]}, {at: [200, 100]}]}
""")
    scores = {name: float(value) for name, value in run("track.py", scene)[1:6]}
    assert scores["MOTA"] == scores["ATA"] == 49 / 50
    assert scores["IDSW"] == 0


def test_bytetrack_follows_most_of_the_crowd():
    scores = {name: float(value) for name, value in run("track.py")[1:6]}
    assert 0.8 < scores["MOTA"] < 1


def test_the_metrics_part_as_occlusions_lengthen(tmp_path):
    plot = tmp_path / "plot.png"
    _, first, *_, last, _ = run("occlusion_study.py", "--seeds", "1", "--out", plot)
    assert min(map(float, first[2:])) > 0.8
    _, hidden, mota, idf1, ata = map(float, last)
    assert hidden > 50 and mota > idf1 + 0.2 > ata + 0.3
    # Every track is cut about in half: IDF1 is 1/2, and ATA is 1/2 over (1 + 2) / 2 tracks.
    assert abs(idf1 - 1 / 2) < 0.12 and abs(ata - 1 / 3) < 0.1
    assert Image.open(plot).size == (1080, 630)


def test_each_tracker_survives_the_second_for_which_it_remembers_a_track():
    lines = run("longest_occlusion.py")
    assert [line[:3] for line in lines] == [
        [name, "survives", "25"] for name in ("bytetrack", "sort", "ocsort")
    ]


def test_motion_alone_finds_every_fish_on_the_top_rung():
    (_, found, _, present), verdict = run("spot.py", "--level", "rung8")
    assert found == present and verdict[0] == "passed"
