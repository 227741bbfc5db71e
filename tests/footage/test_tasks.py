"""The user's tracks as gold, and tasks made of them."""

import json
import tracemalloc
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from generator import (
    InputError,
    audit,
    convert,
    dataset,
    evaluate,
    generate,
    grade,
    pack,
    read_annotation,
    report,
    review,
    verify,
)
from generator.cli import main
from generator.formats.bundle import Bundle
from generator.tracks.track import Annotation, Track
from tests.footage.numbered import scene, video, walkers

FRAMES = 60


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    return video(tmp_path_factory.mktemp("source") / "clip.mp4", FRAMES)


@pytest.fixture
def tracks(tmp_path):
    return walkers(tmp_path / "gt.txt", FRAMES, 3)


def repair(source, tracks, seed=0, faults=2, **keys):
    footage = {f"footage.{k}": v for k, v in scene(source, tracks, **keys)["footage"].items()}
    return generate("repair/own", seed, vars={"faults": faults}, overrides=footage)


def test_one_command_gives_an_ordinary_bundle(source, tracks, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = f"scene.footage.video={source}", "scene.footage.tracks=gt.txt"
    assert main(["scene=repair/own", *files, "scene.vars.faults=2", "seed=secret"]) == 0
    (bundle,) = Path("outputs").iterdir()
    assert verify(bundle).checked == ("checksums", "frames", "certification")
    assert verify(bundle).passed
    scores = [
        grade(bundle, bundle / name).score for name in ("gold/solution.xml", "task/start.xml")
    ]
    assert scores == [100, 0] and grade(bundle, tracks).passed
    assert (
        "NaN"
        not in review(bundle, bundle / "task/start.xml").read_text("utf-8").split("<script")[1]
    )
    (packed,) = pack(bundle, "handout")
    Path("results/me").mkdir(parents=True)
    tracks.rename(f"results/me/{packed.id}.txt")
    assert report("outputs", "results").outcomes[0].status == "passed"
    with pytest.warns(UserWarning, match="gets boxes without masks"):
        assert dataset(bundle, "set", "coco", every=30).classes == ("object",)
    assert "NaN" not in Path("set/annotations/train.json").read_text()


def test_gold_is_the_users_boxes_clipped_and_nothing_is_invented(source, tracks, tmp_path):
    tracks.write_text(tracks.read_text() + "5,9,-10,60,30,50,1,-1,-1,-1\n")
    bundle = generate(scene(source, tracks)).save(tmp_path / "b", video=False)
    *_, third, ninth = json.loads((bundle / "gold/tracks.json").read_text())["tracks"]
    assert third["frames"][4]["box"] == [84, 30, 100, 80]
    unknown = dict.fromkeys(["visible_box", "visible_fraction", "occluded"])
    (only,) = ninth["frames"]
    assert (
        only.items() >= ({"frame": 4, "box": [0, 60, 20, 96], "outside": False} | unknown).items()
    )
    assert set(np.loadtxt(bundle / "gold/gt.txt", delimiter=",")[:, 8]) == {-1}


def test_what_cvat_states_is_kept(source, tmp_path):
    export = tmp_path / "export.xml"
    box = '<box frame="{}" keyframe="1" outside="0" occluded="{}" '
    box += 'xtl="{}" ytl="9" xbr="90" ybr="50"/>'
    boxes = box.format(0, 0, 10) + box.format(20, 1, 50)
    export.write_text(f'<annotations><track id="4" label="cow">{boxes}</track></annotations>')
    clip = generate(scene(source, export))
    cow = clip.gold["track_4"]
    assert (cow.label, cow.boxes[10].tolist()) == ("cow", [30, 9, 90, 50])
    assert cow.occluded.nonzero()[0].tolist() == list(range(20, FRAMES))


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("61,1,5,5,9,9,1,-1,-1,-1\n", "has boxes on 61 frames, and .* has 60 frames"),
        ("1,1,900,500,90,90,1,-1,-1,-1\n", "100% of its boxes lie outside .* 160×96"),
        ("1,1,5,5,9,9,1,-1,-1,-1\n1,2,50,5,9,9,1,-1,-1,-1\n", "ends on frame 0.* footage.end=0"),
        ("", "no box"),
    ],
)
def test_tracks_that_do_not_fit_are_refused(source, tracks, rows, message):
    tracks.write_text(rows)
    with pytest.raises(InputError, match=message):
        generate(scene(source, tracks))


@pytest.mark.parametrize(
    ("clip", "message"),
    [(((320, 192), 60), "drawn on pictures of 320×192"), (((160, 96), 90), "clip of 90 frames")],
)
def test_so_is_an_export_that_states_another_clip(source, tracks, tmp_path, clip, message):
    convert(tracks, tmp_path / "a.xml", size=clip[0], frames=clip[1])
    with pytest.raises(InputError, match=message):
        generate(scene(source, tmp_path / "a.xml"))


def test_too_many_faults_are_refused_with_a_number_that_works(source, tracks):
    with pytest.raises(InputError, match=r"can hold only (\d+) faults") as refusal:
        repair(source, tracks, faults=200)
    most = int(str(refusal.value).split("only ")[1].split()[0])
    assert len(repair(source, tracks, faults=most).gold.events_of("fault")) == most > 2


def test_each_seed_has_its_own_faults(source, tracks):
    faults = [repair(source, tracks, seed).gold.events_of("fault") for seed in range(5)]
    assert len({repr(each) for each in faults}) == 5 and {len(each) for each in faults} == {2}


@pytest.mark.parametrize(("inset", "passes"), [([3, 8, -3, -8], True), ([9, 0, 9, 0], False)])
def test_tighter_boxes_pass_and_shifted_ones_do_not(source, tracks, tmp_path, inset, passes):
    """10×34 of 16×50 is an IoU of 0.43. A shift by 9 of 16 gives 0.28."""
    bundle = repair(source, tracks).save(tmp_path / "b", video=False)
    gold = read_annotation(bundle)
    moved = tuple(replace(track, boxes=track.boxes + inset) for track in gold.tracks)
    assert grade(bundle, replace(gold, tracks=moved)).passed == passes


def test_an_ignored_region_is_judged_neither_way(source, tmp_path):
    tracks = walkers(tmp_path / "gt.txt", FRAMES, 2, tail="1,1,1")
    region = "".join(f"{f + 1},9,110,0,50,96,0,8,1\n" for f in range(FRAMES))
    tracks.write_text(tracks.read_text() + region)
    clip = repair(source, tracks, faults=1)
    assert len(clip.gold.tracks) == 2
    bundle = clip.save(tmp_path / "b", video=False)

    def with_box(box):
        rows = np.arange(FRAMES)
        extra = Track("x", "object", rows, np.tile(box, (FRAMES, 1)), rows * 0.0, rows < 0)
        return Annotation((*clip.solution.tracks, extra))

    assert grade(bundle, with_box([120.0, 10, 140, 40])).passed
    assert not grade(bundle, with_box([0.0, 0, 20, 20])).passed
    assert evaluate(bundle, with_box([110.0, 0, 160, 96]))["combined"]["FP"] == 0


def test_footage_takes_any_checks_and_may_start_empty(source, tracks, tmp_path):
    task = {"checks": [{"name": "fit", "weight": 100, "mean_iou": {"at_least": 0.7}}]}
    clip = generate(scene(source, tracks, label="walker") | {"task": task})
    bundle = clip.save(tmp_path / "b", video=False)
    assert clip.start.tracks == () and grade(bundle, bundle / "gold/solution.xml").passed
    swap = {"kind": "swap", "actors": ["track_1", "track_2"], "frame": 30}
    assert (
        generate(scene(source, tracks) | {"corruptions": [swap]}).start.tracks[0].boxes[30, 0] == 61
    )


def test_what_needs_a_drawn_world_is_refused(source, tracks, tmp_path):
    clip = generate(scene(source, tracks))
    for attempt in (lambda: clip.masks[0], lambda: clip.points(3), lambda: clip.camera):
        with pytest.raises(InputError, match="your own footage"):
            attempt()
    with pytest.raises(InputError, match="your own footage"):
        clip.save(tmp_path / "b", also="masks")
    with pytest.raises(InputError, match="camera: footage takes the place of this key"):
        generate(scene(source, tracks) | {"camera": {"zoom": 2}})
    assert (clip.save(tmp_path / "b", also="mot") / "mot/scene/img1/000060.jpg").exists()


def test_a_bundle_is_written_again_when_its_tracks_change(source, tracks, tmp_path, capsys):
    command = ["scene=repair/own", "scene.vars.faults=1", "video=false", f"out={tmp_path}/o"]
    command += [f"scene.footage.video={source}", f"scene.footage.tracks={tracks}"]
    main(command), main(command), walkers(tracks, FRAMES, 2), main(command)
    assert capsys.readouterr().out.split()[::2][:2] == ["wrote", "kept"]
    assert len(read_annotation(tmp_path / "o/own").tracks) == 2


def test_the_audit_holds_where_real_objects_pass_behind_each_other(source, tracks):
    passing = (f"{f + 1},7,{2 * f},32,16,50,1,-1,-1,-1\n" for f in range(FRAMES))
    tracks.write_text(tracks.read_text() + "".join(passing))
    assert "lies half in another's box" in repair(source, tracks, faults=1).scene.instruction
    files = {"footage.video": str(source), "footage.tracks": str(tracks), "vars.faults": 2}
    found = audit("repair/own", overrides=files, seeds=3, practice=4, search=5)
    assert found.passed and found.blind.trials and found.limits_tried


def test_a_long_video_of_short_tracks_costs_by_its_boxes(tmp_path):
    frames, each = 3000, 20
    rows = (f"{f + 1},{f // each + 1},{10 + f % each},30,16,50\n" for f in range(frames))
    (tracks := tmp_path / "gt.txt").write_text("".join(rows))
    source = video(tmp_path / "long.mp4", frames, "-preset", "ultrafast")
    bundle = generate(scene(source, tracks)).save(tmp_path / "b", video=False)
    stored = json.loads((bundle / "gold/tracks.json").read_text())["tracks"]
    assert [row["frame"] for track in stored for row in track["frames"]] == [*range(frames)]
    assert review(bundle).stat().st_size < 400 * frames

    tracemalloc.start()
    try:
        gold = Bundle.open(bundle).gold
        held, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert held < 8 * frames * len(stored)  # less than one number for each track on each frame
    second = gold["track_2"]
    assert second.boxes[each + 3].tolist() == [13, 30, 29, 80]
    assert np.isnan(second.boxes[[each - 1, 2 * each]]).all()
    assert np.flatnonzero(~second.outside).tolist() == [*range(each, 2 * each)]


def test_an_attribute_holds_while_its_track_is_outside(source, tmp_path):
    box = (
        '<box frame="{}" keyframe="1" outside="{}" occluded="0" xtl="9" ytl="9" xbr="90" ybr="50">'
    )
    box += '<attribute name="pose">{}</attribute></box>'
    keys = (5, 0, "lying"), (8, 1, "lying"), (20, 0, "standing"), (30, 1, "standing")
    boxes = "".join(box.format(*key) for key in keys)
    label = "<name>cow</name><attributes><attribute><name>pose</name><mutable>True</mutable>"
    label += "<input_type>text</input_type></attribute></attributes>"
    meta = f"<meta><task><labels><label>{label}</label></labels></task></meta>"
    track = f'<track id="4" label="cow">{boxes}</track>'
    (export := tmp_path / "export.xml").write_text(f"<annotations>{meta}{track}</annotations>")
    clip = generate(scene(source, export))
    for gold in (clip.gold, Bundle.open(clip.save(tmp_path / "b", video=False)).gold):
        assert gold["track_4"].attributes == {"pose": ("lying",) * 20 + ("standing",) * 40}
