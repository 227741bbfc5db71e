import configparser
import json
from pathlib import Path

import cv2
import numpy as np
import pytest

from generator import Points, evaluate_points, generate
from generator.clip.optional.masks import write_masks
from generator.clip.optional.mot_sequence import write_mot_sequence
from generator.metrics.evaluation import evaluate
from generator.scene.library import scene_names
from tests.support.pixels import Mattes


def decoded(counts, size):
    """COCO's compressed run lengths, read one character at a time."""
    runs, value, shift = [], 0, 0
    for code in (ord(character) - 48 for character in counts):
        value, shift = value | (code & 31) << shift, shift + 5
        if not code & 32:
            value -= (1 << shift) * bool(code & 16)
            runs.append(value + (runs[-2] if len(runs) > 2 else 0))
            value = shift = 0
    return np.repeat(np.arange(len(runs)) % 2 == 1, runs).reshape(size[::-1]).T


def read_masks(folder, kind):
    coco = json.loads((folder / "gold" / f"masks_{kind}.json").read_text("ascii"))
    return {
        (each["image_id"] - 1, each["actor"]): each | {"mask": decoded(**each["segmentation"])}
        for each in coco["annotations"]
    }


@pytest.fixture(scope="module")
def wall(tmp_path_factory):
    clip = generate("examples/wall")
    return clip, clip.save(tmp_path_factory.mktemp("wall") / "wall", also=["mot", "masks"])


def test_the_sequence_holds_numbered_pictures_and_says_so(wall):
    sequence = wall[1] / "mot" / "wall"
    info = configparser.ConfigParser()
    info.read(sequence / "seqinfo.ini")
    assert list(info["Sequence"].values()) == ["wall", "img1", "25", "25", "128", "96", ".jpg"]
    names = sorted(path.name for path in (sequence / "img1").iterdir())
    assert names == [f"{number:06}.jpg" for number in range(1, 26)]
    gold_in_bgr = (0, 215, 255)
    picture = cv2.imread(str(sequence / "img1" / "000005.jpg")).astype(int)
    assert np.abs(picture[48, 24] - gold_in_bgr).max() < 8
    assert np.flatnonzero(picture[48, :, 1] > 128).tolist() == list(range(16, 32))


def test_the_sequences_gold_and_detections_count_frames_from_one(wall):
    clip, bundle = wall
    gold = np.loadtxt(bundle / "mot/wall/gt/gt.txt", delimiter=",")
    assert gold[10].tolist() == [11, 1, 40, 40, 16, 16, 1, 1, 0.5]
    rows = np.loadtxt(bundle / "mot/wall/det/det.txt", delimiter=",")
    assert (rows[:, 0] - 1).tolist() == clip.detections.frames.tolist()
    assert np.allclose(rows[:, 2:4] + rows[:, 4:6], clip.detections.boxes[:, 2:])
    assert rows[:, 6].tolist() == clip.detections.scores.tolist()
    assert (rows[:, [1, 7, 8, 9]] == -1).all()


@pytest.mark.parametrize("preprocess", [None, "mot17"])
def test_evaluate_reads_the_sequence(wall, tmp_path, preprocess):
    rows = (f"{f + 1},5,{4 * f},40,16,16,1,-1,-1,-1\n" for f in range(11))
    (tmp_path / "wall.txt").write_text("".join(rows))
    scores = evaluate(wall[1] / "mot", tmp_path, preprocess=preprocess)
    assert scores["sequences"]["wall"]["MOTA"] == 11 / 22


def test_any_name_stays_one_folder_and_one_line(wall, tmp_path):
    write_mot_sequence(wall[0]._instance, None, "../a, 100%\nb", tmp_path)
    assert (tmp_path / "mot/seqmaps/MOT17-train.txt").read_text() == "name\n_a_100_b\n"
    assert (tmp_path / "mot/_a_100_b/gt/gt.txt").is_file()


def test_masks_are_the_block_less_the_wall(wall):
    visible, whole = (read_masks(wall[1], kind) for kind in ("visible", "whole"))
    assert [frame for frame, _ in whole] == list(range(25))
    assert [frame for frame, _ in visible] == [*range(12), *range(15, 25)]
    for frame in range(25):
        expected = np.zeros((96, 128), bool)
        expected[40:56, 4 * frame : 4 * frame + 16] = True
        assert (whole[frame, "block"]["mask"] == expected).all()
        expected[:, 48:72] = False
        if expected.any():
            assert (visible[frame, "block"]["mask"] == expected).all()
            assert visible[frame, "block"]["area"] == expected.sum()
    assert visible[10, "block"]["bbox"] == [40, 40, 8, 16]
    assert visible[10, "block"]["id"] == whole[10, "block"]["id"]


@pytest.mark.parametrize("scene", ["handheld", "own_pictures"])
def test_masks_agree_with_rendered_pixels_and_never_overlap(scene, tmp_path):
    clip = generate(f"examples/{scene}", overrides={"size": [640, 360]})
    write_masks(clip._dense, range(len(clip.frames)), tmp_path)
    visible, whole = read_masks(tmp_path, "visible"), read_masks(tmp_path, "whole")
    frames, nothing = (3, 40, 62, 97), {"mask": np.zeros((360, 640), bool)}
    for track in clip.gold.tracks:
        mattes = Mattes(clip, track.name)
        for frame in frames:
            for found, matte in ((visible, mattes.visible(frame)), (whole, mattes.in_view(frame))):
                mask = found.get((frame, track.name), nothing)["mask"]
                # Only a sliver thinner than a pixel can hold a centre, or miss one, against this.
                wrong = (mask & (matte < 0.25)) | (~mask & (matte > 0.75))
                assert wrong.sum() <= 0.03 * mask.sum()
                assert not (mask & (matte == 0)).any() and mask[matte == 1].all()
    for frame in frames:
        assert sum(each["mask"] for (f, _), each in visible.items() if f == frame).max() == 1


def test_shapes_that_meet_on_pixel_centres_share_none_and_lose_none(tmp_path):
    halves = ([[0, 0], [8, 8], [8, 2.5], [4.5, 2.5], [4.5, 0]], [[0, 0], [0, 8], [8, 8]])
    halves += ([[4.5, 0], [4.5, 2.5], [8, 2.5], [8, 0]],)
    actors = [
        {
            "name": f"part{n}",
            "label": "part",
            "sprite": {"kind": "polygon", "points": points},
            "at": [0, 0],
        }
        for n, points in enumerate(halves)
    ]
    clip = generate({"size": [16, 16], "frames": 1, "actors": actors})
    whole = read_masks(clip.save(tmp_path / "b", video=False, also=["masks"]), "whole")
    masks = [whole[0, f"part{n}"]["mask"] for n in range(3)]
    assert (sum(masks)[:8, :8] == 1).all() and sum(masks).sum() == 64
    assert all((mask == (clip.masks[0] == n)).all() for n, mask in enumerate(masks, 1))


def test_flow_and_points_are_written_as_they_are_in_memory(tmp_path):
    clip, shares = generate("examples/wall"), []
    gold = clip.save(tmp_path / "b", also=["flow", "points"], progress=shares.append) / "gold"
    assert shares == [n / 50 for n in range(1, 51)]
    assert sorted(path.stem for path in gold.glob("flow/*")) == [f"{n:06}" for n in range(1, 25)]
    flow = cv2.readOpticalFlow(str(gold / "flow/000005.flo"))
    assert flow.shape == (96, 128, 2) and flow[48, 24].tolist() == [4, 0] and flow.sum() == 4 * 256
    valid = cv2.imread(str(gold / "flow_valid/000005.png"), cv2.IMREAD_UNCHANGED)
    assert np.flatnonzero(valid[48] != 255).tolist() == [32, 33, 34, 35]
    points = Points(**np.load(gold / "points.npz"))
    assert points.xy.shape == (256, 25, 2) and (points.xy == clip.points(256).xy).all()
    assert evaluate_points(points, points.xy, points.visible)["average_jaccard"] == 1


def test_track_ids_are_those_of_mot_even_after_an_actor_that_never_shows(tmp_path):
    square = {"kind": "rectangle", "size": [10, 10]}
    actors = [
        {"label": label, "sprite": square, "at": at}
        for label, at in (("hidden", [8, 8]), ("café", [24, 24]))
    ]
    scene = {"size": [32, 32], "frames": 1, "actors": actors}
    clip = generate(scene | {"occluders": [{"sprite": square, "at": [8, 8]}]})
    bundle = clip.save(tmp_path / "b", video=False, also=["masks"])
    assert (bundle / "gold/gt.txt").read_text().startswith("1,1,19")
    whole = read_masks(bundle, "whole")
    assert [whole[0, name]["track_id"] for name in ("café", "hidden")] == [1, 2]
    assert [whole[0, name]["category_id"] for name in ("café", "hidden")] == [2, 1]


def test_a_clip_without_actors_gives_empty_files(tmp_path):
    clip = generate({"size": [16, 16], "frames": 2})
    bundle = clip.save(tmp_path / "b", video=False, also=["mot", "masks"])
    assert read_masks(bundle, "whole") == {}
    assert [path.read_text() for path in bundle.glob("mot/*/gt/gt.txt")] == [""]


def test_every_run_writes_the_same_bytes(wall, tmp_path):
    again = generate("examples/wall").save(tmp_path / "wall", also=["mot", "masks"])
    files = [path.relative_to(again) for path in again.rglob("*.*")]
    assert len(files) > 40
    assert all((again / name).read_bytes() == (wall[1] / name).read_bytes() for name in files)


def test_a_picture_that_cannot_be_written_is_an_error(wall, tmp_path):
    def frames():
        (tmp_path / "mot/wall/img1/000001.jpg").mkdir()
        yield wall[0].frames[0]

    with pytest.raises(OSError):
        write_mot_sequence(wall[0]._instance, frames(), "wall", tmp_path)


@pytest.mark.parametrize("name", scene_names("examples"), ids=lambda name: Path(name).name)
def test_every_example_says_what_it_is_and_shows_its_actors(name):
    clip = generate(name, seed=3)
    assert clip.scene.about and "\n" not in clip.scene.about
    assert all((track.visible_fraction > 0.5).any() for track in clip.gold.tracks)


@pytest.mark.parametrize(("people", "frames"), [(1, 10), (21, 200), (50, 60)])
def test_nobody_in_the_crowd_walks_through_another_or_leaves_it(people, frames):
    changes = {"vars.people": people, "frames": frames, "requires": [{"kind": "apart"}]}
    clip = generate("examples/crowd", people, overrides=changes)
    assert (clip.draws, len(clip.gold.tracks)) == (1, people)
    assert np.mean([~track.outside[-1] for track in clip.gold.tracks]) > 0.8
