import json
import os
import select
import signal
import struct
import time
from fractions import Fraction
from pathlib import Path

import pytest
import yaml

from generator.cli import COMMANDS
from generator.scene.library import scene_names, shipped_file, shipped_names, short_name
from tests.support.command_line import posix_only, run, start, write_scene
from tests.support.decoding import files_of
from tests.support.sample_scenes import behind_wall


def manifest(folder):
    return json.loads(Path(folder, "manifest.json").read_bytes())


def test_two_runs_give_identical_bytes_and_leave_only_their_output(tmp_path):
    for name, hash_seed in (("a", "1"), ("b", "2")):
        done = run(
            tmp_path, "scene=swap_seq", "seed=7", f"out={name}", env={"PYTHONHASHSEED": hash_seed}
        )
        assert (done.returncode, done.stderr) == (0, "")
    assert files_of(tmp_path / "a") == files_of(tmp_path / "b")
    assert sorted(os.listdir(tmp_path)) == ["a", "b"] and os.listdir(tmp_path / "a") == [
        "swap_seq-7"
    ]


def test_help_lists_every_scene_and_command(call):
    status, out, _ = call("--help")
    assert status == 0 and all(name in out for name in (*scene_names(), *COMMANDS))


def test_overrides_reach_keys_that_the_file_leaves_out(call):
    color = "scene.actors.box.sprite.color=#ff8800"
    assert (
        call(
            "scene=wall.yaml", "scene.frames=50", "scene.camera.zoom=1.5", color, "~scene.occluders"
        )[0]
        == 0
    )
    drawn = manifest("outputs/wall")["scene"]
    assert (drawn["frames"], drawn["camera"]["zoom"], drawn["occluders"]) == (50, 1.5, [])
    assert drawn["actors"][0]["sprite"]["color"] == "#ff8800"


def test_paths_may_hold_spaces_and_any_letters(call, tmp_path):
    write_scene(tmp_path / "scène (1).yaml", behind_wall())
    assert call("scene=scène (1).yaml", "out=mes données")[0] == 0
    assert (tmp_path / "mes données" / "scène (1)" / "task" / "video.mp4").is_file()


def test_cfg_prints_the_drawn_scene_and_writes_nothing(call):
    status, out, _ = call("scene=wall.yaml", "scene.fps={choice:[12]}", "--cfg", "job")
    assert (status, yaml.safe_load(out)["fps"], os.listdir()) == (0, 12, ["wall.yaml"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("scene=swap_sq", "did you mean 'swap_seq'?"),
        ("scene=wal.yaml", "no such scene file; did you mean 'wall.yaml'?"),
        ("scene=wall.yaml sead=1", "sead: unknown key; did you mean 'seed'?"),
        ("scene=wall.yaml frames=9", "scene.frames="),
        (
            "scene=wall.yaml scene.frame=9",
            "(as overridden): frame: unknown key; did you mean 'frames'",
        ),
        ("scene=wall.yaml scene.actors.bx.label=a", "did you mean 'box'?"),
        ("scene=wall.yaml scene.size=[161,120]", "161 is odd"),
        ("scene=wall.yaml scene.size=[160,120", "scene.size=[160,120: "),
        ("scene=wall.yaml seed=-1", "seed: must be greater than or equal to 0"),
        ("scene=wall.yaml seed=1,2", "add -m"),
        ("scene=wall.yaml also=mask", "did you mean 'masks'?"),
        ("scene=wall.yaml out=wall.yaml", "wall.yaml/wall"),
        ("scene=wall.yaml out=${scene.fps}", "may refer only to keys of the scene that are set"),
        ("seed=1", "say which scene"),
        ("swap_seq", "did you mean scene=swap_seq?"),
        ("grad a b", "did you mean 'grade'?"),
        ("-m scene=glob(zz*)", "matches no scene"),
        ("-m scene=glob(*spot)", "matches no scene"),  # without a slash, it enters no folder
        ("-m scene=wall.yaml scene.fps=10,20", "two different jobs would write it"),
        ("-m scene=wall.yaml seed=range(999999999)", "at most 100,000 jobs"),
        ("-m scene=wall.yaml launcher=jobleb", "did you mean 'joblib'?"),
    ],
)
def test_bad_arguments_get_one_line(call, arguments, message):
    status, out, err = call(*arguments.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


def test_a_sweep_over_a_scene_key_can_name_its_folders(call):
    assert (
        call("-m", "scene=wall.yaml", "scene.fps=10,20", 'out="fps${scene.fps}"', "video=false")[0]
        == 0
    )
    assert [manifest(f"fps{fps}/wall")["scene"]["fps"] for fps in (10, 20)] == [10, 20]


def test_a_batch_goes_on_past_a_failed_job_and_names_it(call):
    Path("bad.yaml").write_text("frames: 0")
    status, out, err = call("-m", "scene=bad.yaml,wall.yaml", "seed=0,1", "video=false")
    assert status == 1 and sorted(os.listdir("outputs")) == ["wall", "wall-1"]
    assert "FAILED outputs/bad-1: bad.yaml:1: frames: must be greater" in err
    assert "2 written, 0 already current, 2 failed" in out and out.endswith("bad, bad-1\n")


def test_a_bundle_is_skipped_only_while_it_is_whole_and_current(call, monkeypatch):
    def verb(*arguments):
        return call("scene=wall.yaml", *arguments)[1].split()[0]

    assert [verb("video=false"), verb("video=false"), verb(), verb()] == ["wrote", "kept"] * 2
    assert [verb("video=false"), verb("force=true")] == ["kept", "wrote"]
    assert [verb("scene.fps=30"), verb()] == ["wrote", "wrote"]
    Path("outputs/wall/gold/gt.txt").unlink()
    assert verb() == "wrote"
    write_scene(Path("wall.yaml"), behind_wall(fps=10))
    assert verb() == "wrote"
    monkeypatch.setattr("generator.clip.bundle.recipe.__version__", "99")
    assert verb() == "wrote"


@pytest.fixture
def previous(call, tmp_path):
    """Checks that the bundle written now is all that the output folder holds afterwards."""
    call("scene=wall.yaml")
    before = files_of(tmp_path / "outputs")
    yield
    assert files_of(tmp_path / "outputs") == before
    assert os.listdir(tmp_path / "outputs") == ["wall"]


@posix_only
@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("head -c 40000 >/dev/null; kill -9 $$", "ffmpeg failed (Killed"),
        ("cat >/dev/null; echo No space left on device >&2", "No space left on device"),
    ],
)
def test_a_dying_ffmpeg_gets_one_message(tmp_path, previous, script, message):
    fake = tmp_path / "ffmpeg"
    fake.write_text(f"#!/bin/sh\n{script}\n")
    fake.chmod(0o755)
    done = run(tmp_path, "scene=wall.yaml", "scene.fps=9", env={"IMAGEIO_FFMPEG_EXE": str(fake)})
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "outputs/wall: not written" in done.stderr and message in done.stderr


@posix_only
def test_ctrl_c_gets_one_message(tmp_path, previous, ctrl_c_is_heard):
    long = ("scene=wall.yaml", "scene.frames=5000", "scene.size=[1920,1080]")
    process = start(tmp_path, *long, start_new_session=True)
    while process.poll() is None and not list(tmp_path.glob("outputs/.*/new/task/video.mp4")):
        time.sleep(0.01)
    os.killpg(process.pid, signal.SIGINT)
    assert process.communicate(timeout=60) == ("", "interrupted; finished bundles are intact\n")
    assert process.returncode == 130


@posix_only
def test_progress_shows_on_a_terminal(tmp_path):
    write_scene(tmp_path / "wall.yaml", behind_wall())
    ours, theirs = os.openpty()
    process = start(
        tmp_path, "-m", "scene=wall.yaml", "seed=1,2", stderr=theirs, env={"TERM": "xterm"}
    )
    shown = b""
    while b"2 of 2" not in shown:
        assert select.select([ours], [], [], 60)[0], shown
        shown += os.read(ours, 4096)
    process.communicate(timeout=60)
    assert b"0 of 2" in shown and b"%" in shown


def test_a_name_that_the_terminal_cannot_show_is_escaped(tmp_path):
    write_scene(tmp_path / "wall.yaml", behind_wall() | {"about": "кран"})
    done = run(tmp_path, "scene=wall.yaml", "--cfg", env={"PYTHONIOENCODING": "ascii"})
    assert (done.returncode, done.stderr) == (0, "")
    assert r"about: \u043a\u0440\u0430\u043d" in done.stdout


def test_a_level_has_its_own_folder(call):
    write_scene(Path("wall.yaml"), behind_wall(levels={"hard": {"frames": 30}}))
    assert call("-m", "scene=wall.yaml", "level=standard,hard", "seed=0,7", "video=false")[0] == 0
    assert sorted(os.listdir("outputs")) == ["wall", "wall-7", "wall-hard", "wall-hard-7"]
    hard = manifest("outputs/wall-hard-7")
    assert (hard["name"], hard["level"], hard["scene"]["frames"]) == ("wall", "hard", 30)


def test_other_overrides_replace_a_bundle(call):
    assert call("scene=wall.yaml", "video=false", "scene.fps=9")[1] == "wrote outputs/wall\n"
    assert manifest("outputs/wall")["overrides"] == {"fps": 9}
    assert call("scene=wall.yaml", "video=false")[1] == "wrote outputs/wall\n"
    assert manifest("outputs/wall")["overrides"] == {}


def test_every_shipped_scene_has_a_folder_of_its_own(call):
    assert call("-m", "scene=glob(*/occlusion)", "video=false")[0] == 0
    assert sorted(os.listdir("outputs")) == ["occlusion", "tiny_occlusion"]
    names = [short_name(shipped_file(name)) for name in shipped_names()]
    assert len(set(names)) == len(names)


def test_a_secret_seed_is_drawn_once_for_each_command(call):
    write_scene(Path("other.yaml"), behind_wall())
    seeds = []
    for out in "ab":
        batch = "-m", "scene=wall.yaml,other.yaml", "seed=secret", "video=false"
        assert call(*batch, f"out={out}/${{seed}}")[0] == 0
        (seed,) = os.listdir(out)
        assert sorted(os.listdir(f"{out}/{seed}")) == [f"other-{seed}", f"wall-{seed}"]
        seeds.append(manifest(f"{out}/{seed}/wall-{seed}")["seed"])
        assert seeds[-1] == int(seed) >= 2**48
    assert seeds[0] != seeds[1]


def test_a_changed_parent_rebuilds_the_bundle(call):
    Path("child.yaml").write_text("defaults: [wall]")

    def verb():
        return call("scene=child.yaml", "video=false")[1].split()[0]

    assert [verb(), verb()] == ["wrote", "kept"]
    write_scene(Path("wall.yaml"), behind_wall(fps=10))
    assert verb() == "wrote"


def test_29_97_frames_a_second_is_exact_in_every_file(call):
    assert call("scene=wall.yaml", "scene.fps=29.97", "also=mot")[0] == 0
    bundle = Path("outputs/wall")
    video = (bundle / "task/video.mp4").read_bytes()
    (ticks_a_second,) = struct.unpack_from(">I", video, video.index(b"mdhd") + 16)
    runs, frames, ticks = struct.unpack_from(">3I", video, video.index(b"stts") + 8)
    assert (runs, frames, Fraction(ticks_a_second, ticks)) == (1, 20, Fraction("29.97"))
    assert 'frameRate="29.97"' in (bundle / "task/label_studio.xml").read_text()
    assert "frameRate=29.97\n" in next(bundle.rglob("seqinfo.ini")).read_text()
    assert call("review", str(bundle), "--out", "page.html")[0] == 0
    assert '"fps":29.97' in Path("page.html").read_text()
    assert call("verify", str(bundle))[0] == 0
