import errno
import hashlib
import json
from pathlib import Path

import pytest

from generator import OutputError, generate
from generator.base import drafts
from tests.support.decoding import files_of
from tests.support.sample_scenes import actor, behind_wall, line, scene

TASK = ["video.mp4", "instruction.md", "labels.json", "start.xml", "label_studio.xml", "start.json"]
GOLD = ["tracks.json", "events.json", "cvat.xml", "label_studio.json", "gt.txt", "solution.xml"]


@pytest.fixture
def bundle(tmp_path):
    return generate(behind_wall()).save(tmp_path / "bundle")


def test_a_bundle_has_its_files_and_their_checksums(bundle):
    files = files_of(bundle)
    manifest = json.loads(files.pop("manifest.json"))
    gold = [*GOLD, "start.xml", "circumstances.json", "preview.jpg"]
    assert set(files) == {*(f"task/{name}" for name in TASK), *(f"gold/{name}" for name in gold)}
    assert manifest["checksums"] == {n: hashlib.sha256(b).hexdigest() for n, b in files.items()}
    assert (manifest["format_version"], manifest["seed"], manifest["scene"]["frames"]) == (1, 0, 20)
    assert list(bundle.parent.iterdir()) == [bundle]


def test_the_gold_files_hold_the_arithmetic_answer(bundle):
    (track,) = json.loads((bundle / "gold/tracks.json").read_bytes())["tracks"]
    assert track["frames"][8] == {
        "frame": 8,
        "box": [50, 35, 66, 45],
        "angle": 0,
        "visible_box": [50, 35, 56, 45],
        "visible_fraction": 0.375,
        "occluded": True,
        "outside": False,
        "attributes": {},
    }
    events = json.loads((bundle / "gold/events.json").read_bytes())["events"]
    spans = [(event["kind"], event["start"], event["end"]) for event in events]
    assert spans == [("occluded", 7, 8), ("outside", 9, 11), ("occluded", 12, 13)]


def test_the_task_folder_gives_away_no_seed_name_or_answer(tmp_path):
    pair = [actor(f"secret{n}", motion=line((20, 30 * n), (140, 30 * n))) for n in (1, 2)]
    swap = {"kind": "swap", "actors": ["secret1", "secret2"], "frame": 9}
    for corruptions, boxes in (([], False), ([swap], True)):
        clip = generate(scene(*pair, corruptions=corruptions), 987654321)
        files = files_of(clip.save(tmp_path / "bundle") / "task")
        assert not any(b"secret" in data or b"987654321" in data for data in files.values())
        assert (b"<box" in files["start.xml"]) == boxes


def test_a_folder_that_is_not_a_bundle_is_never_replaced(tmp_path):
    (tmp_path / "manifest.json").write_text('{"name": "my web app"}')
    with pytest.raises(OutputError, match="exists and is not a bundle"):
        generate(behind_wall()).save(tmp_path)
    assert list(files_of(tmp_path)) == ["manifest.json"]


def test_replacing_a_bundle_drops_its_old_files_and_keeps_the_users(bundle):
    (bundle / "task" / "my_export.xml").write_text("mine")
    generate(behind_wall(fps=9)).save(bundle, video=False)
    files = files_of(bundle)
    assert files["task/my_export.xml"] == b"mine" and "task/video.mp4" not in files
    assert json.loads(files["manifest.json"])["scene"]["fps"] == 9


def test_a_full_disk_leaves_the_previous_bundle(bundle, monkeypatch):
    before, real_open = files_of(bundle), Path.open

    def full(path, mode="r", **keys):
        if path.name == "gt.txt" and "w" in mode:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real_open(path, mode, **keys)

    monkeypatch.setattr(Path, "open", full)
    with pytest.raises(OutputError, match=r"bundle: not written: No space left on device"):
        generate(behind_wall(fps=9)).save(bundle)
    assert files_of(bundle) == before
    assert list(bundle.parent.iterdir()) == [bundle]


def test_replacing_works_where_folders_cannot_be_exchanged(bundle, monkeypatch):
    monkeypatch.setattr(drafts, "_exchange", lambda *_: False)
    generate(behind_wall(), 1).save(bundle, video=False, force=True)
    assert json.loads((bundle / "manifest.json").read_bytes())["seed"] == 1
    assert list(bundle.parent.iterdir()) == [bundle]


def test_a_bundle_moved_aside_by_a_killed_run_is_put_back(bundle):
    before, workspace = files_of(bundle), bundle.with_name(".bundle.partial-abcd1234")
    (workspace / "new").mkdir(parents=True)
    bundle.rename(workspace / "old")
    drafts.clear_abandoned(bundle.parent)
    assert files_of(bundle) == before and not workspace.exists()


def test_a_live_runs_workspace_is_left_alone(bundle):
    with drafts.replacing(bundle, lambda: files_of(bundle)) as folder:
        generate(behind_wall(fps=9)).save(bundle, video=False)
        assert folder.is_dir()
