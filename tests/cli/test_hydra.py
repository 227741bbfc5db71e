"""Hydra's conventions on the command line."""

import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path

import pytest
import yaml

from tests.support.command_line import ROOT, environment, posix_only, run, write_scene
from tests.support.sample_scenes import actor, behind_wall, scene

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
            ["scene.fps=9,video=false/wall"],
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
        ("+experiment=good", "needs --config-dir"),
        ("experiment=good -cd conf", "Could not override 'experiment'"),
        ("+experiment=slip -cd conf", "sead: unknown key; did you mean 'seed'?"),
        ("+experiment=broken -cd conf", "broken.yaml:3: "),
        ("+experiment=bare -cd conf", "# @package _global_"),
        ("+experiment=dated -cd conf", "put the folder in quotes"),
        ("--config-dir nowhere", "nowhere' not found"),
        ("--resolve", "in conjunction with --cfg"),
        ("out=${nothing}", "'nothing' not found"),
        ("out=${out}", "out: Recursive interpolation"),
        ("out=${", "override out="),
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


@pytest.mark.parametrize("flags", ["--seed", "--cfg hidra", "--config-dir"])
def test_a_bad_flag_is_named(call, capsys, flags):
    with pytest.raises(SystemExit, match="2"):
        call(*WALL, *flags.split())
    assert flags.split()[-1] in capsys.readouterr().err.splitlines()[-1]


def test_overrides_and_flags_may_come_in_any_order(call):
    config("experiment/a", "scene: wall.yaml\nscene.fps: 9")
    assert call("seed=1,2", *CONF, "+experiment=a", "-m", "video=false", "scene.frames=3")[0] == 0
    assert manifest("outputs/wall-2")["overrides"] == {"fps": 9, "frames": 3}


def test_a_key_of_a_scene_may_name_any_actor_and_set_part_of_what_another_set(call):
    write_scene(Path("wall.yaml"), scene(actor("vélo rouge", at=[9, 9])))
    changes = "scene.actors.vélo rouge.label=bus", "scene.background=plain"
    assert call(*WALL, *changes, "scene.background.color=#102030")[0] == 0
    drawn = manifest("outputs/wall")["scene"]
    assert (drawn["actors"][0]["label"], drawn["background"]["color"]) == ("bus", "#102030")


def test_hydra_says_where_it_looks(tmp_path):
    done = run(tmp_path, "scene=swap_seq", "scene.frames=50", "--info", "defaults")
    assert done.returncode == 0 and "scene/swap_seq" in done.stdout and os.listdir(tmp_path) == []


@pytest.mark.parametrize("defaults", ["defaults: [config, _self_]", "out: outputs"])
def test_a_primary_config_of_the_users_own(call, defaults):
    config("mine", f"{defaults}\nscene: wall.yaml\nseed: 4\nvideo: false", package="")
    typed = ["hydra.run.dir=${out}"] * ("defaults" not in defaults)
    assert call(*CONF, "--config-name", "mine", "seed=5", *typed)[0] == 0
    assert bundles() == ["outputs/wall-5"] and not manifest("outputs/wall-5")["video"]


@posix_only
@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("scene=sw", "swap_seq"),
        ("scene=swap_seq lev", "level="),
        ("-m scene=tiny/cr", "tiny/crossing"),
        ("launcher=j", "joblib"),
    ],
)
def test_bash_completes_keys_and_scenes(tmp_path, typed, offered):
    command = f"{sys.executable} -m generator"
    script = f"""eval "$({command} -sc install=bash)"
        COMP_WORDBREAKS=' =' COMP_LINE='{command} {typed}' _generator_completion
        echo "${{COMPREPLY[@]}}" """
    done = subprocess.run(
        ["bash", "-c", script], cwd=tmp_path, env=environment(), capture_output=True
    )
    assert done.stdout.decode() == f"{offered}\n"


def test_a_scene_file_gets_none_of_hydras_powers(call):
    """Whether it is named on the command line, as a group's option, or as the primary config."""
    evil = "hydra: {callbacks: {x: {_target_: os.mkdir, path: pwned}}}\nframes: 2"
    config("scene/evil", evil)
    config("experiment/a", "defaults: [override /scene: evil]")
    for way in ("scene=conf/scene/evil.yaml", "scene=evil", "+experiment=a", "-cn=scene/evil"):
        assert call(*CONF, way)[0] == 2
    assert sorted(os.listdir()) == ["conf", "wall.yaml"]


def test_a_tool_is_a_key_of_its_own(call):
    shown = yaml.safe_load(call("scene=street_seq", "tool=label_studio", "--cfg")[1])
    assert shown["task"]["tool"] == "label_studio"
