"""The package as users get it, from the last commit. Needs git and a package index."""

import os
import subprocess
import sys

import pytest

from tests.support.command_line import ROOT

CLEAN = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


def call(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, env=CLEAN, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_it_runs_in_another_folder_and_leaves_only_its_output(tmp_path, origin):
    package = f"git+{ROOT.resolve().as_uri()}"
    if origin == "wheel":
        call(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", tmp_path, ROOT)
        (package,) = tmp_path.glob("*.whl")
    call(sys.executable, "-m", "venv", tmp_path / "venv")
    python, work = tmp_path / "venv" / "bin" / "python", tmp_path / "work"
    call(python, "-m", "pip", "install", "--no-compile", package)
    work.mkdir()

    def generator(*arguments):
        return call(python, "-m", "generator", *arguments, cwd=work)

    assert "mot_full" in generator("--help")
    generator("scene=swap_seq")
    generator("-m", "scene=glob(examples/own*)", "video=false")
    assert os.listdir(work) == ["outputs"]
    assert sorted(os.listdir(work / "outputs")) == ["own_pictures", "swap_seq"]
    generator("verify", "outputs/swap_seq")
    generator("grade", "outputs/swap_seq", "outputs/swap_seq/gold/solution.xml")
    generator("review", "outputs/swap_seq")
    assert list(work.rglob("*.html"))
