import json
import shutil

import cv2
import numpy as np
import pytest
import yaml

from generator import InputError, OutputError, generate
from generator.cli.dataset import main
from generator.datasets.classes import extras_to_label
from generator.datasets.joining import dataset
from generator.formats.bundle import Bundle
from tests.support.command_line import ROOT
from tests.support.dataset_clips import scene, write_bundles


@pytest.fixture(scope="module")
def bundles(tmp_path_factory):
    return write_bundles(tmp_path_factory.mktemp("bundles"))


def coco_files(folder):
    return {path.stem: json.loads(path.read_text()) for path in folder.glob("annotations/*.json")}


def test_coco_has_shared_classes_unique_ids_and_each_clip_in_one_split(bundles, tmp_path):
    written = dataset(bundles, tmp_path / "out", "coco", val=0.2, test=0.2)
    files = coco_files(written.folder)
    assert {split: len(each["videos"]) for split, each in files.items()} == (
        {"train": 3, "val": 1, "test": 1}
    )
    boxes = [box for each in files.values() for box in each["annotations"]]
    images = {image["id"]: image for each in files.values() for image in each["images"]}
    assert (len(images), len({box["id"] for box in boxes})) == (5 * 4, 12 * 4)
    assert len({box["track_id"] for box in boxes}) == 12
    for split, each in files.items():
        assert [category["name"] for category in each["categories"]] == ["bus", "person", "van"]
        assert all(
            (written.folder / "images" / split / i["file_name"]).exists() for i in each["images"]
        )
    found = {
        (images[box["image_id"]]["file_name"], box["category_id"]): box["bbox"] for box in boxes
    }
    assert found["clip0_000003.jpg", 3] == found["clip1_000003.jpg", 1] == [20, 10, 20, 20]


def test_yolo_boxes_fit_the_pixels_of_actors_and_of_extras(bundles, tmp_path):
    out = dataset(bundles, tmp_path / "out", "yolo", val=0, every=3).folder
    settings = yaml.safe_load((out / "data.yaml").read_text())
    assert (settings["names"], settings["val"]) == (["bus", "person", "van"], "images/train")
    assert len(list(out.glob("images/train/*.jpg"))) == 5 * 2
    for path in out.glob("labels/train/*.txt"):
        rows = np.loadtxt(path, ndmin=2)
        picture = cv2.imread(str(out / f"images/train/{path.stem}.jpg"), cv2.IMREAD_GRAYSCALE)
        ((x, y, width, height),) = rows[rows[:, 0] == 1, 1:] * [160, 120, 160, 120]
        ys, xs = np.nonzero(picture[:, 90:] > int(picture[-1, 0]) + 12)
        seen = [xs.min() + 90, ys.min(), xs.max() + 91]
        assert seen == pytest.approx([x - width / 2, y - height / 2, x + width / 2], abs=3)
        assert height > 55  # an adult, at 40 px a metre


def test_mot_marks_extras_as_ignored_and_keeps_ids_apart(bundles, tmp_path):
    out = dataset(bundles, tmp_path / "out", "mot", extras="ignore").folder
    names = (out / "seqmaps/train.txt").read_text().split()[1:]
    assert sorted(path.name for path in (out / "train").iterdir()) == names and len(names) == 4
    rows = np.vstack([np.loadtxt(path, delimiter=",") for path in out.glob("*/*/gt/gt.txt")])
    assert np.unique(rows[:, 1], return_counts=True)[1].tolist() == [4] * 12
    assert sorted(rows[:, 6:8].tolist()) == [[0, 8]] * 20 + [[1, 1]] * 28
    (path,) = out.glob("*/clip1/gt/gt_classes.txt")
    classes = (out / "classes.txt").read_text().split()
    assert [classes[int(n) - 1] for n in np.loadtxt(path, delimiter=",")[:3, 7]] == (
        ["bus", "van", "person"]
    )


def test_an_extra_takes_the_label_of_actors_like_it(bundles, tmp_path):
    walker = {"label": "pedestrian", "sprite": "person", "at": [50, 100]}
    other = generate(scene() | {"actors": [walker]}).save(tmp_path / "other", video=False)
    found = extras_to_label([Bundle.open(bundles / "clip0"), Bundle.open(other)])
    assert found == [{"walker": "pedestrian"}] * 2


def test_copies_of_a_clip_never_straddle_splits(bundles, tmp_path, capsys):
    copy = shutil.copytree(bundles / "clip0", tmp_path / "clip0")
    assert main([str(bundles / "clip0"), str(copy), str(tmp_path / "out"), "--format", "YOLO"]) == 0
    printed = capsys.readouterr()
    assert "train: 2 clips" in printed.out and "too few different clips for a val" in printed.err
    assert len(list(tmp_path.glob("out/images/train/*"))) == 8


def test_a_copy_without_its_video_stays_with_the_clip(tmp_path):
    clip = generate("tiny/speed", vars={"speed": 0})
    copies = [clip.save(tmp_path / str(video), video=video) for video in (False, True)]
    assert dataset(copies, tmp_path / "out", "coco", every=99).splits == {
        "train": ("False", "True")
    }


def test_sprites_give_one_class_to_what_scenes_call_differently(tmp_path):
    def body(kind, x, **keys):
        return {"sprite": {"kind": kind, **keys}, "at": [x, 100]}

    for label in ("runner", "pedestrian"):
        actors = [body("person", 30) | {"label": label}]
        actors.append(body("disc", 80, radius=5) | {"label": "puck"})
        stage = {"size": [160, 120], "frames": 2, "actors": actors, "extras": [body("person", 130)]}
        generate(stage).save(tmp_path / "clips" / label, video=False)
    as_labelled = dataset(tmp_path / "clips", tmp_path / "labels", "coco", classes="labels")
    assert as_labelled.classes == ("pedestrian", "puck", "runner")
    written = dataset(tmp_path / "clips", tmp_path / "sprites", "coco", classes="sprites", val=0)
    assert written.classes == ("person", "puck")
    boxes = coco_files(written.folder)["train"]["annotations"]
    assert [box["category_id"] for box in boxes] == [1, 2, 1] * 4


def test_hidden_frames_are_kept_or_ignored_and_a_released_bundle_joins(tmp_path):
    bundle = generate("tiny/occlusion").save(tmp_path / "bundle", video=False)
    for hidden, expected in ((None, [0] * 60), ("keep", [0] * 65), ("ignore", [0] * 60 + [1] * 5)):
        out = dataset(bundle, tmp_path / str(hidden), "coco", hidden=hidden).folder
        assert sorted(box["iscrowd"] for box in coco_files(out)["train"]["annotations"]) == expected
    out = dataset(ROOT / "tests/released/format_1/bundle", tmp_path / "old", "mot").folder
    assert len(list(out.glob("train/*/img1/*.jpg"))) == 26


@pytest.mark.parametrize(
    ("format", "options", "message"),
    [
        ("voc", {}, "choose from coco, davis, flow, mot, mots"),
        ("yolo", {"extras": "ignore"}, "YOLO has no way to mark a box as ignored"),
        ("yolo", {"min_visibility": 0.2}, "add --hidden drop"),
        ("mot", {"every": 2}, "needs all its frames"),
        ("coco", {"val": 0.7, "test": 0.7}, "add up to at most 1"),
        ("coco", {"every": 0}, "whole number from 1"),
    ],
)
def test_bad_options_are_refused(bundles, tmp_path, format, options, message):
    with pytest.raises(InputError, match=message):
        dataset(bundles, tmp_path / "out", format, **options)


def test_nothing_is_overwritten_and_a_failure_leaves_nothing(bundles, tmp_path):
    with pytest.raises(OutputError, match="exists already"):
        dataset(bundles, bundles, "coco")
    changed = shutil.copytree(bundles / "clip0", tmp_path / "changed")
    manifest = json.loads((changed / "manifest.json").read_text())
    manifest["scene"]["actors"][0]["scale"] = 2
    (changed / "manifest.json").write_text(json.dumps(manifest))
    with pytest.raises(InputError, match="no longer gives the gold that it holds"):
        dataset([bundles, changed], tmp_path / "out", "coco")
    assert [path.name for path in tmp_path.iterdir()] == ["changed"]


def walking(*labels, sprite="person", **keys):
    actors = [
        {"label": label, "sprite": sprite, "at": [40 + 60 * n, 100]}
        for n, label in enumerate(labels)
    ]
    return {"size": [160, 120], "frames": 1, "actors": actors} | keys


@pytest.mark.parametrize(
    ("scenes", "classes"),
    [
        ([walking("pedestrian"), walking("runner"), walking("person")], ("person",)),
        ([walking("worker"), walking("worker"), walking("pet", sprite="dog")], ("pet", "worker")),
        ([walking("player", "referee"), walking("referee")], ("player", "referee")),
        (
            [walking("car", sprite="car"), *(walking("vehicle", sprite=s) for s in ("car", "bus"))],
            ("bus", "car"),
        ),
    ],
)
def test_one_kind_of_object_is_one_class_unless_a_clip_tells_them_apart(tmp_path, scenes, classes):
    clips = [generate(s).save(tmp_path / f"clip{n}", video=False) for n, s in enumerate(scenes)]
    assert dataset(clips, tmp_path / "out", "coco").classes == classes


def test_one_scene_and_seed_stays_in_one_split_whatever_its_light_or_length(tmp_path):
    drawn = scene("van")
    drawn["actors"][0]["motion"]["points"][0]["at"][0] = {"between": [20, 60]}
    (tmp_path / "day.yaml").write_text(yaml.safe_dump(drawn))
    (tmp_path / "dusk.yaml").write_text("defaults: [day]\nbackground: {color: black}")
    looks = [
        ("day", {}),
        ("day", {"background.color": "teal"}),
        ("day", {"frames": 3}),
        ("dusk", {}),
    ]
    for seed in range(4):
        for number, (name, overrides) in enumerate(looks):
            clip = generate(tmp_path / f"{name}.yaml", seed, overrides=overrides)
            clip.save(tmp_path / "clips" / f"{seed}_{number}", video=number == 0)
    splits = dataset(tmp_path / "clips", tmp_path / "out", "yolo", val=0.25, test=0.25).splits
    seeds = {split: {name[0] for name in names} for split, names in splits.items()}
    assert [len(seeds[split]) for split in ("train", "val", "test")] == [2, 1, 1]
