"""Hydra's conventions on the command line."""

import json
import os
import re
import time
from pathlib import Path

import pytest
import yaml

from tests.support.command_line import ROOT, write_scene
from tests.support.sample_scenes import behind_wall

WALL = ("scene=wall.yaml", "video=false")
CONF = ("--config-dir", "conf")


def manifest(folder):
    return json.loads(Path(folder, "manifest.json").read_bytes())


def bundles():
    return sorted(path.parent.as_posix() for path in Path().rglob("manifest.json"))


def config(name, text, package="# @package _global_\n"):
    path = Path("conf", f"{name}.yaml")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(package + text)


@pytest.mark.parametrize(
    ("arguments", "folders"),
    [
        ("out=2026_12_26", ["2026_12_26/wall"]),
        ("+day=2026_12_26 out=on/${day}", ["on/2026_12_26/wall"]),
        ("seed=${oc.env:UNSET_SEED,5}", ["outputs/wall-5"]),
        ("-m out=007,1e3,1.10,true", ["007/wall", "1.10/wall", "1e3/wall", "true/wall"]),
        ("hydra.run.dir=2026_01", ["2026_01/wall"]),
        ("hydra.run.dir=here out=there", ["there/wall"]),
        ("-m hydra.sweep.dir=many hydra.run.dir=one seed=0,1", ["many/wall", "many/wall-1"]),
        ("-m hydra.run.dir=one", ["one/wall"]),
        ("hydra.run.dir=${out}/${seed} seed=3", ["outputs/3/wall-3"]),
        ("+tag=x out=${tag}/${hydra:job.name}/${oc.env:PLACE}", ["x/generator/away/wall"]),
        (
            "-m scene.fps=9,8 hydra.sweep.subdir=${hydra.job.num}",
            ["outputs/0/wall", "outputs/1/wall"],
        ),
        (
            "scene.fps=9 out=${hydra.job.override_dirname} "
            "hydra.job.config.override_dirname.exclude_keys=[scene]",
            ["scene.fps=9,video=False/wall"],
        ),
    ],
)
def test_where_bundles_go(call, monkeypatch, arguments, folders):
    monkeypatch.setenv("PLACE", "away")
    status, _, err = call(*WALL, *arguments.split())
    assert (status, err, bundles()) == (0, "", folders)


def test_now_is_one_moment_for_a_whole_batch(call):
    before = time.strftime("%Y-%m-%d")
    assert call("-m", *WALL, "seed=1,2", "out=runs/${now:%Y-%m-%d_%f}")[0] == 0
    (folder,) = os.listdir("runs")
    assert before <= folder[:10] <= time.strftime("%Y-%m-%d")


def test_a_scene_takes_typed_interpolations_and_keeps_its_own_names(call):
    write_scene(Path("wall.yaml"), behind_wall(vars={"gap": 4}, about="${oc.env:HOME}"))
    call(*WALL, "seed=12", "scene.fps=${seed}", "scene.instruction='${gap}px at ${scene.fps}'")
    scene = manifest("outputs/wall-12")["scene"]
    assert (scene["fps"], scene["instruction"]) == (12, "4px at 12")
    assert scene["about"] == "${oc.env:HOME}"


def test_an_experiment_sets_keys_and_the_command_line_wins(call):
    config("experiment/a", "scene: wall.yaml\nseed: 4\nscene.fps: 9\nscene.salt: s\nout: ${seed}")
    assert call(*CONF, "+experiment=a", "video=false", "seed=5", "scene.fps=7")[0] == 0
    assert manifest("5/wall-5")["overrides"] == {"salt": "s", "fps": 7}


def test_an_experiment_may_choose_the_scene_as_a_group_and_change_it(call):
    text = "defaults: [override /scene: examples/wall]\nscene: {actors: {block: {label: bus}}}"
    config("experiment/a", text)
    assert call("-cd=conf", "+experiment=a", "video=false")[0] == 0
    assert manifest("outputs/wall")["scene"]["actors"][0]["label"] == "bus"


def test_experiments_can_be_swept_and_can_sweep(call):
    config("experiment/a", "out: ${hydra:runtime.choices.experiment}")
    config("experiment/b", "hydra: {sweep: {dir: b}, sweeper: {params: {seed: '1,2'}}}")
    assert call("-m", *WALL, "hydra.searchpath=[file://conf]", "+experiment=glob(*)")[0] == 0
    assert bundles() == ["a/wall", "b/wall-1", "b/wall-2"]


def test_a_scene_in_the_config_folder_is_found_but_never_read_by_hydra(call):
    config("scene/mine", yaml.safe_dump(behind_wall(about="${oc.env:HOME}")))
    config("experiment/a", "defaults: [override /scene: mine]")
    assert call(*CONF, "+experiment=a", "video=false")[0] == 0
    assert manifest("outputs/mine")["scene"]["about"] == "${oc.env:HOME}"
    config("scene/mine", "seed: 3")
    status, _, err = call(*CONF, "+experiment=a")
    assert status == 2 and "mine.yaml:2: seed: unknown key" in err


def test_cfg_shows_hydras_settings(call):
    def shown(*arguments):
        return yaml.safe_load(call(*arguments)[1])

    assert shown("--cfg", "hydra")["hydra"]["run"]["dir"] == "${out}"
    assert shown("--cfg=hydra", "--resolve", "out=x")["hydra"]["run"]["dir"] == "x"
    whole = shown(*WALL, "--cfg", "all", "--resolve", "hydra.run.dir=s${seed}")
    assert (whole["out"], whole["hydra"]["run"]["dir"]) == ("s0", "s0")
    assert whole["scene"]["frames"] == 20 and os.listdir() == ["wall.yaml"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("+experiment=goodd -cd conf", "no experiment is named 'goodd'; did you mean 'good'?"),
        ("+experiment=good", "say where with --config-dir"),
        ("experiment=good -cd conf", "Could not override 'experiment'"),
        ("+experiment=slip -cd conf", "sead: unknown key; did you mean 'seed'?"),
        ("+experiment=broken -cd conf", "broken.yaml:3: "),
        ("+experiment=bare -cd conf", "# @package _global_"),
        ("+experiment=dated -cd conf", "put the folder in quotes"),
        ("--config-dir nowhere", "nowhere: no such folder"),
        ("--config-dir", "needs a folder"),
        ("--resolve", "goes with --cfg"),
        ("--cfg hidra", "did you mean 'hydra'?"),
        ("out=${nothing}", "'nothing' not found"),
        ("out=${out}", "cannot be worked out"),
        ("out=${", "cannot be worked out"),
        ("hydra.job.name=mine hydra/launcher=basic", "add -m"),
        ("hydra.job.chdir=true", "a single run has no Hydra job"),
    ],
)
def test_slips_get_one_line(call, arguments, message):
    for name, text in {"good": "seed: 1", "slip": "sead: 1", "dated": "out: 2026_12"}.items():
        config(f"experiment/{name}", text)
    config("experiment/broken", "seed: 1\n  video: [")
    config("experiment/bare", "seed: 1", package="")
    status, out, err = call(*WALL, *arguments.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


def test_a_launched_batch_goes_to_the_sweep_folder(call):
    config("experiment/a", "hydra: {mode: MULTIRUN, sweeper: {params: {seed: '1,2'}}}")
    launcher = ("hydra/launcher=basic", "hydra.job.chdir=true", "hydra.sweep.dir=runs")
    assert call(*WALL, *CONF, "+experiment=a", *launcher)[0] == 0
    assert sorted(os.listdir("runs")) == ["wall-1", "wall-2"]


def test_nothing_imports_hydras_internals():
    code = "".join(path.read_text() for path in ROOT.glob("generator/**/*.py"))
    assert re.search(r"from hydra\.", code) and "hydra._internal" not in code
