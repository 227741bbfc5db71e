"""What is handed over: task/ and a backup, under an ID, and nothing else."""

import csv
import hashlib
import io
import json
import shutil
from zipfile import ZipFile

import pytest

from generator import InputError, OutputError, grade_folder
from generator.benchmark.packing import pack
from generator.cli import grade as grade_command
from generator.cli import pack as pack_command
from generator.cli import seeds as seeds_command
from generator.formats.bundle import Bundle
from generator.formats.bundle_ids import id_of
from generator.formats.cvat.backup import too_large_for_cvat, write_backup
from generator.tracks.track import Annotation, Key, Track
from tests.benchmark.tiny_tasks import SECRET, edit_manifest, everything_in, saved, tiny_task
from tests.support.recorded import LIVE_CVAT


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("made") / "bundles"
    saved(folder, "slide", SECRET)
    saved(folder, "slide", 7)
    saved(folder, "other", SECRET + 1, tiny_task(tool="label_studio"))
    return folder


@pytest.fixture
def bundles(made, tmp_path):
    return shutil.copytree(made, tmp_path / "bundles")


def test_the_id_is_the_scene_the_level_and_a_hash_of_what_the_annotator_gets(bundles):
    bundle = bundles / "slide-7"
    sums = {
        f"task/{path.name}": hashlib.sha256(path.read_bytes()).hexdigest()
        for path in sorted((bundle / "task").iterdir())
    }
    digest = hashlib.sha256(json.dumps(sums, separators=(",", ":")).encode()).hexdigest()[:10]
    assert id_of(Bundle.open(bundle)) == f"slide-standard-{digest}"
    edit_manifest(bundle, name="../a b", level="hard", seed=8)
    assert id_of(Bundle.open(bundle)) == f"___a_b-hard-{digest}"


def test_a_packed_folder_is_task_unchanged_and_for_cvat_a_backup(bundles, tmp_path):
    (bundles / "slide-7/task/notes.txt").write_text("the seed is 7")
    packed = pack(bundles, tmp_path / "out", public=True)
    assert [path.name for path in sorted((tmp_path / "out").iterdir())] == [p.id for p in packed]
    for one in packed:
        given = {path.name: path.read_bytes() for path in one.folder.iterdir()}
        assert bool(given.pop("cvat_backup.zip", None)) == one.id.startswith("slide")
        task = [path for path in (one.bundle / "task").iterdir() if path.name != "notes.txt"]
        assert given == {path.name: path.read_bytes() for path in task}
    assert {one.bundle.name for one in packed if one.guessable} == {"slide-7"}


def test_no_seed_is_in_the_files_the_zips_or_what_is_printed(bundles, tmp_path, capsys):
    assert pack_command.main([str(bundles), str(tmp_path / "out"), "--public"]) == 0
    out, err = capsys.readouterr()
    for number, path in enumerate(list((tmp_path / "out").glob("*/*.zip"))):
        ZipFile(path).extractall(tmp_path / "out" / str(number))
    seen = everything_in(tmp_path / "out") + (out + err).encode()
    assert b"annotation_guide.md" in seen
    for secret in (str(SECRET)[:-1].encode(), b"slide-7", b"gold/"):
        assert secret not in seen


def test_packing_again_gives_the_same_bytes(bundles, tmp_path):
    pack(bundles, tmp_path / "out", public=True)
    first = everything_in(tmp_path / "out")
    pack([bundles, bundles / "slide-7"], tmp_path / "out", public=True)
    assert everything_in(tmp_path / "out") == first


def test_one_bundle_without_video_or_with_a_changed_file_stops_them_all(bundles, tmp_path):
    saved(bundles, "slide", 8, video=False)
    with pytest.raises(InputError, match="slide-8: has no video, and so no ID"):
        pack(bundles, tmp_path / "out")
    shutil.rmtree(bundles / "slide-8")
    shutil.copy(bundles / "slide-7/gold/solution.xml", bundles / "slide-7/task/start.xml")
    with pytest.raises(InputError, match=r"start\.xml: missing or changed"):
        pack(bundles, tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_a_manifest_cannot_smuggle_gold_in(bundles, tmp_path):
    sums = Bundle.open(bundles / "slide-7").checksums
    sums["task/../gold/solution.xml"] = sums["gold/solution.xml"]
    edit_manifest(bundles / "slide-7", checksums=sums)
    with pytest.raises(InputError, match="outside task/"):
        pack(bundles, tmp_path / "out")


@pytest.mark.parametrize("out", [".", "bundles", "bundles/slide-7", "bundles/slide-7/task/x"])
def test_the_folder_to_hand_over_must_not_hold_or_lie_in_a_bundle(bundles, tmp_path, out):
    with pytest.raises(InputError, match="pack into a folder of its own"):
        pack(bundles, tmp_path / out)


def test_what_is_no_folder_is_named(bundles, tmp_path):
    with pytest.raises(InputError, match="nothing: cannot be read as a folder"):
        pack(tmp_path / "nothing", tmp_path / "out")
    (tmp_path / "file").touch()
    with pytest.raises(OutputError, match="is a file"):
        pack(bundles, tmp_path / "file")


def backup_of(start, labels, video):
    file = io.BytesIO()
    write_backup(file, "a-name", video, labels, "Track it.\n", start)
    return ZipFile(file)


def test_a_backup_holds_what_cvat_itself_wrote_for_the_same_task(tmp_path):
    real = ZipFile(LIVE_CVAT / "park_seq.backup-without-video.zip")
    task, (job,) = (json.loads(real.read(name)) for name in ("task.json", "annotations.json"))
    (track,) = job["tracks"]
    keys = [
        Key(s["frame"], tuple(s["points"]), attributes={"moving": s["attributes"][0]["value"]})
        for s in track["shapes"]
    ]
    start = Annotation((Track.from_keys("0", "car", keys, 220),), frames=220)
    (video := tmp_path / "clip.mp4").write_bytes(b"a clip")
    ours = backup_of(start, task["labels"], video)

    assert ours.read("data/video.mp4") == b"a clip"
    assert ours.read("annotation_guide.md") == b"Track it.\n"
    del track["elements"]
    assert json.loads(ours.read("annotations.json")) == [
        job | {"tracks": [track | {"source": "manual"}]}
    ]
    written = json.loads(ours.read("task.json"))
    assert written["version"] == task["version"]
    assert written["data"].items() <= task["data"].items()
    assert written["jobs"][0].items() <= task["jobs"][0].items()


def test_a_backup_keeps_order_flags_rotation_and_fixed_attributes(tmp_path):
    first = Key(2, (1, 2, 3, 4), 30, occluded=True, attributes={"make": "a", "lit": "true"})
    keys = [first, first._replace(frame=5, outside=True)]
    tracks = tuple(Track.from_keys("0", label, keys, 10) for label in ("van", "car"))
    attributes = [{"name": "make", "mutable": False}, {"name": "lit", "mutable": True}]
    labels = [{"name": name, "attributes": attributes} for name in ("car", "van")]
    (video := tmp_path / "clip.mp4").touch()
    written = backup_of(Annotation(tracks, frames=10), labels, video).read("annotations.json")

    van, car = json.loads(written)[0]["tracks"]
    assert (van["label"], car["label"], van["frame"]) == ("van", "car", 2)
    assert van["attributes"] == [{"name": "make", "value": "a"}]
    assert [(s["outside"], s["occluded"], s["rotation"]) for s in van["shapes"]] == [
        (False, True, 30),
        (True, True, 30),
    ]
    assert van["shapes"][0]["attributes"] == [{"name": "lit", "value": "true"}]


def test_cvats_limit_is_on_the_number_of_pixels():
    assert too_large_for_cvat((4096, 2304)) is too_large_for_cvat((2304, 4096)) is None
    assert "4096×2306" in too_large_for_cvat((4096, 2306))


def test_exports_are_found_by_id_and_then_no_seed_is_printed(bundles, tmp_path, capsys):
    (exports := tmp_path / "exports").mkdir()
    id = id_of(Bundle.open(bundles / f"slide-{SECRET}"))
    export = shutil.copy(bundles / f"slide-{SECRET}/gold/solution.xml", exports / f"{id}.XML")
    scores = {result.bundle: result.score for result in grade_folder(bundles, exports).results}
    assert (scores.pop(id), list(scores.values())) == (100, [0, 0])

    table = tmp_path / "scores.csv"
    for arguments in ([bundles, exports], [bundles / f"slide-{SECRET}", export]):
        for form in ([], ["--json"]):
            grade_command.main([*map(str, arguments), *form, "--csv", str(table)])
            seen = capsys.readouterr().out + table.read_text()
            assert str(SECRET)[:-1] not in seen and "slide-7" not in seen
    assert [row["id"] for row in csv.DictReader(table.read_text().splitlines())] == [id]


def test_an_export_under_both_names_is_not_chosen_between(bundles, tmp_path):
    (exports := tmp_path / "exports").mkdir()
    for name in ("slide-7", id_of(Bundle.open(bundles / "slide-7"))):
        shutil.copy(bundles / "slide-7/gold/solution.xml", exports / f"{name}.xml")
    assert sum("several exports" in r.reason for r in grade_folder(bundles, exports).results) == 1


def test_drawn_seeds_are_all_different_and_use_the_whole_range(capsys):
    assert seeds_command.main(["200"]) == 0
    seeds = {int(seed) for seed in capsys.readouterr().out.split(",")}
    assert len(seeds) == 200 and min(seeds) >= 2**48 and 2**62 < max(seeds) < 2**63
    with pytest.raises(InputError, match="COUNT"):
        seeds_command.main(["0"])
