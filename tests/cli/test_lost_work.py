"""What may replace what, tried through the commands."""

import json
import shutil
from pathlib import Path

import pytest

from generator import OutputError, generate
from tests.benchmark.tiny_tasks import tiny_task
from tests.support.command_line import ROOT, write_scene
from tests.support.decoding import files_of
from tests.support.sample_scenes import behind_wall

QUICK = "video=false"


def refused(call, *arguments, saying):
    """Nothing on the disk may change."""
    before = files_of(Path())
    status, _, err = call(*arguments)
    assert (status, err.count("\n")) == (2, 1) and saying in err
    assert files_of(Path()) == before


@pytest.fixture
def task(call):
    write_scene(Path("task.yaml"), tiny_task())
    call("scene=task.yaml", QUICK)
    shutil.copy("outputs/task/gold/solution.xml", "work.xml")
    return "outputs/task"


@pytest.mark.parametrize("name", ["task/instruction.md", "gold/gt.txt"])
def test_an_edited_bundle_stays_unless_forced(call, task, name):
    Path(task, name).write_text("mine")
    refused(call, "scene=task.yaml", QUICK, saying=f"its {name} has been edited")
    assert call("scene=task.yaml", QUICK, "force=true")[0] == 0
    assert Path(task, name).read_text() != "mine"


@pytest.mark.parametrize("edit", [lambda text: text.replace('"weight": 40', '"weight": 4'), len])
def test_so_does_one_whose_manifest_was_edited(call, task, edit):
    manifest = Path(task, "manifest.json")
    manifest.write_text(f"{edit(manifest.read_text())} " + "{" * (edit is len))
    refused(call, "scene=task.yaml", QUICK, "scene.fps=9", saying="manifest")
    assert call("scene=task.yaml", QUICK, "force=true")[0] == 0


def test_windows_line_ends_are_no_edit(call, task):
    for path in (Path(task, "manifest.json"), Path(task, "task/instruction.md")):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert call("scene=task.yaml", QUICK, "scene.fps=9")[1] == f"wrote {task}\n"


def test_a_scene_file_replaces_its_own_bundle_and_no_other(call):
    for folder, fps in (("a", 10), ("b", 20)):
        Path(folder).mkdir()
        write_scene(Path(folder, "s.yaml"), behind_wall(fps=fps))
    call("scene=a/s.yaml", QUICK)
    refused(call, "scene=b/s.yaml", QUICK, saying="another scene file (../../a/s.yaml)")
    write_scene(Path("a/s.yaml"), behind_wall(fps=30))
    assert call(f"scene={Path('b/../a/s.yaml').absolute()}", QUICK)[1] == "wrote outputs/s\n"
    assert call("scene=b/s.yaml", QUICK, "force=true")[0] == 0


def test_a_project_that_has_moved_still_replaces_its_bundles(call, tmp_path, monkeypatch):
    call("scene=wall.yaml", QUICK)
    monkeypatch.chdir(shutil.copytree(tmp_path, tmp_path.with_name(f"{tmp_path.name}-moved")))
    assert call("scene=wall.yaml", QUICK, "scene.fps=9")[1] == "wrote outputs/wall\n"


def test_a_name_that_looks_like_another_scenes_seed_does_not_take_its_folder(call):
    write_scene(Path("wall-7.yaml"), behind_wall())
    call("scene=wall.yaml", "seed=7", QUICK)
    refused(call, "scene=wall-7.yaml", QUICK, saying="another scene file")


def test_saving_another_seed_or_level_needs_force(tmp_path):
    scene = behind_wall(levels={"hard": {"fps": 9}})
    generate(scene).save(tmp_path, video=False)
    for other in (generate(scene, 1), generate(scene, level="hard")):
        with pytest.raises(OutputError, match="another level or seed"):
            other.save(tmp_path, video=False)
    generate(scene, 1).save(tmp_path, video=False, force=True)
    assert json.loads((tmp_path / "manifest.json").read_text())["seed"] == 1


def test_a_file_of_the_users_is_not_replaced_by_a_new_one_of_the_bundle(call, task):
    Path(task, "gold/preview.jpg").write_text("mine")
    refused(call, "scene=task.yaml", saying="your own gold/preview.jpg")


def test_a_bundle_of_an_earlier_version_is_known_by_its_content(call):
    stored = ROOT / "tests/released/version_1.1.0"
    manifest = json.loads((stored / "bundle/manifest.json").read_text())
    shutil.copytree(stored / "bundle", f"outputs/{manifest['name']}-hard")
    scene = Path(f"{manifest['name']}.yaml")
    scene.write_text((stored / "scene.yaml").read_text() + "\nsalt: other\n")
    refused(call, f"scene={scene}", "level=hard", QUICK, saying="another scene file")
    shutil.copy(stored / "scene.yaml", scene)
    assert call(f"scene={scene}", "level=hard", QUICK)[1].startswith("wrote")


@pytest.mark.parametrize(
    "command",
    [
        "convert work.xml {}/gold/solution.xml",
        "convert work.xml {}/manifest.json --fps 25",
        "convert work.xml link.xml",
        "convert {} {}/gold/solution.xml",
        "evaluate {} work.xml --csv {}/gold/gt.txt",
    ],
)
def test_no_other_command_writes_over_a_bundles_file_unless_forced(call, task, command):
    Path("link.xml").symlink_to(f"{task}/gold/start.xml")
    before, arguments = files_of(Path(task)), command.replace("{}", task).split()
    refused(call, *arguments, saying="is a file of the bundle")
    assert call(*arguments, "--force")[0] == 0 and files_of(Path(task)) != before


@pytest.mark.parametrize(
    "command",
    [
        "convert work.xml mine.txt",
        "grade {} work.xml --csv mine.csv",
        "evaluate {} work.xml --csv mine.csv",
        "review {} --out mine.html",
    ],
)
def test_a_single_file_that_is_named_is_replaced(call, task, command):
    arguments = command.replace("{}", task).split()
    Path(arguments[-1]).write_text("mine")
    assert call(*arguments)[0] == 0
    assert Path(arguments[-1]).read_text() != "mine"


def test_a_file_that_is_not_named_is_replaced_only_if_forced(call, task):
    Path("outputs/index.html").write_text("mine")
    refused(call, "review", "outputs", saying="not a review page")
    assert call("review", "outputs", "--force")[0] == 0


def test_scores_never_replace_a_log(call, task):
    Path("results").mkdir()
    shutil.copy("work.xml", "results/task.xml")
    Path("results/task.csv").write_text("scope,user_name\n")
    for inputs in ((task, "results/task.xml"), ("outputs", "results")):
        refused(call, "grade", *inputs, "--csv", "results/task.csv", saying="being read")


def test_scores_beside_an_export_are_not_taken_for_its_log(call, task):
    assert [call("grade", task, "work.xml", "--csv", "work.csv")[0] for _ in "12"] == [0, 0]


@pytest.mark.parametrize("again", ["all", "none"])
def test_a_report_deletes_its_own_pages_and_no_others(call, task, again):
    for agent in ("alice", "boris"):
        Path("results", agent).mkdir(parents=True)
        shutil.copy("work.xml", f"results/{agent}/task.xml")
    command = "report", "outputs", "results", "--out", "report", "--reviews"
    call(*command, "all")
    (page,) = Path("report/reviews").glob("*/boris/1.html")
    mine = [Path("report/reviews/notes.txt"), page.with_name("2.html")]
    mine.append(Path("report/reviews/shared/mine.js"))
    for path in mine:
        path.write_text("mine")
    shutil.rmtree("results/boris")
    assert call(*command, again)[0] == 0
    assert [path.read_text() for path in mine] == ["mine"] * 3 and not page.exists()
    assert len(files_of(Path("report/reviews"))) == {"all": 3 + 1 + 3, "none": 3}[again]


def test_packing_again_keeps_an_edited_instruction(call):
    call("scene=wall.yaml", "seed=secret")
    assert [call("pack", "outputs", "handout")[0] for _ in "12"] == [0, 0]
    (instruction,) = Path("handout").glob("*/instruction.md")
    instruction.write_text("Suivez la voiture.")
    refused(call, "pack", "outputs", "handout", saying="has been edited")
    assert call("pack", "outputs", "handout", "--force")[0] == 0


def test_a_forced_data_set_replaces_only_a_data_sets_files(call):
    call("-m", "scene=wall.yaml", "seed=0", QUICK, "scene.frames=2")
    call("dataset", "outputs", "set", "--format", "yolo")
    Path("set/notes.txt").write_text("mine")
    refused(call, "dataset", "outputs", "set", "--format", "yolo", saying="exists already")
    assert call("dataset", "outputs", "set", "--format=yolo", "--every=2", "--force")[0] == 0
    assert sorted(files_of(Path("set"))) == [
        "data.yaml",
        "images/train/wall_000001.jpg",
        "labels/train/wall_000001.txt",
        "notes.txt",
    ]
