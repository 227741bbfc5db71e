"""Runs a page's examples from top to bottom, through the command line and public names alone.

- A `yaml` block is a whole scene. If it starts with `# NAME.yaml` it is saved under that name, and
  with `# NAME.yaml, continued` it is added to that file.
- A `python` block is executed, unless it needs a tool that this package does not depend on.
- In an `sh` block, the calls of `python -m generator` run, unless they need a server. To save time
  they write no video, and a `glob` or a `range` is cut short.
- Each call must exit with 0, except that grading a `start.xml` must exit with 1.
- A `text` block straight after such a call is what the call prints.
- A block under the line `<!-- not run: the reason -->` is left out.
"""

import json
import os
import re
import runpy
import shlex
import shutil
import sys
from contextlib import chdir
from functools import cache
from glob import glob
from importlib.util import find_spec
from pathlib import Path
from unittest.mock import patch
from zipfile import ZipFile

import pytest

from generator import convert, generate
from tests.footage import numbered
from tests.manual.pages import blocks
from tests.support.command_line import ROOT

OTHER_TOOLS = ("trackeval", "pycocotools")
NEED_A_SERVER = ("push", "pull", "run")
SHORTCUTS = {
    r"glob\(.*\)": "glob(slow_*)",
    r"range\(.*\)": "range(1,3)",
    "^launcher=.*": "",  # launchers need extras, and tests/cli/launchers runs them
}


@pytest.fixture
def in_readers_folder(tmp_path_factory, tmp_path, monkeypatch):
    files = _readers_files(tmp_path_factory.getbasetemp() / "readers_files")
    monkeypatch.chdir(shutil.copytree(files, tmp_path / "reader"))


@cache
def _readers_files(folder):
    """What the pages expect a reader to have already: bundles, pictures and some tool's exports."""
    shutil.copytree(ROOT / "scenes/examples/pictures", folder / "pictures")
    with chdir(folder):
        for name in ("swap_seq", "class_seq", "examples/occlusion"):
            generate(name).save(Path("outputs", Path(name).name), video=False)
        Path("runs/mine/data").mkdir(parents=True)
        Path("results").mkdir()
        with ZipFile("export.zip", "w") as export:
            export.write("outputs/swap_seq/gold/solution.xml", "annotations.xml")
        shutil.copy("export.zip", "results/swap_seq.zip")
        shutil.copy("outputs/occlusion/gold/gt.txt", "tracks.txt")
        shutil.copy("tracks.txt", "runs/mine/data/occlusion.txt")
        convert("outputs/class_seq/gold/solution.xml", "export.json", fps=25)
        (task,) = json.loads(Path("export.json").read_text())
        task["annotations"][0]["lead_time"] = 300  # as Label Studio records of work in its UI
        Path("export.json").write_text(json.dumps([task]))
        shutil.copy("export.json", "results/class_seq.json")
        numbered.video("clip.mp4", 60)
        with ZipFile("trusted.zip", "w") as export:
            convert(numbered.walkers(Path("walkers.txt"), 60, 3), "walkers.xml", frames=60)
            export.write("walkers.xml", "annotations.xml")
    return folder


def run_examples(page, capsys):
    names, printed = {}, None
    for block in blocks(page):
        where = f"{page.name}:{block.line}"
        assert block.language, f"{where}: name the block's language, so that it is tested"
        if block.language == "text" and block.follows_block and printed is not None:
            assert printed == block.code, where
        printed = None
        if not block.runs:
            continue
        if block.language == "yaml":
            generate(saved_scene(block.code))
        elif block.language == "python":
            if all(find_spec(tool) for tool in OTHER_TOOLS if tool in block.code):
                exec(compile("\n" * (block.line - 1) + block.code, page, "exec"), names)
        elif block.language == "sh":
            for arguments in calls(block.code):
                if arguments[0] not in NEED_A_SERVER:
                    printed = run(arguments, capsys, where)


def calls(code):
    """The arguments of each `python -m generator` in a shell's code."""
    lines = re.findall(r"(?:^ *|&& )python -m generator (.*)", code, re.MULTILINE)
    return [shlex.split(line, comments=True) for line in lines]


def saved_scene(code):
    named = re.match(r"# (\w+\.yaml)(, continued)?\n", code)
    path = Path(named[1] if named else "example.yaml")
    path.write_text((path.read_text() if named and named[2] else "") + code)
    return path


def run(arguments, capsys, where):
    """Run `python -m generator` in this process, check its exit code, and give what it printed."""
    arguments = [name for each in arguments for name in sorted(glob(each)) or [each]]  # noqa: PTH207
    capsys.readouterr()
    with (
        patch.object(sys, "argv", ["generator", *_quickened(arguments)]),
        patch.dict(os.environ),
        pytest.raises(SystemExit) as stop,
    ):
        runpy.run_module("generator", run_name="__main__")
    out, err = capsys.readouterr()
    if "--events" in arguments:  # only a server writes a log, so that alone is missing
        log = arguments[arguments.index("--events") + 1]
        assert (stop.value.code, err.startswith(f"error: {log}: cannot be read")) == (2, True), err
    else:
        fails = arguments[0] == "grade" and any(each.endswith("start.xml") for each in arguments)
        assert stop.value.code == int(fails), f"{where}: {shlex.join(arguments)}\n{out}{err}"
    return out


def _quickened(arguments):
    settings = [n for n, each in enumerate(arguments) if re.match(r"\+?[\w.]+=", each)]
    if arguments[0].isalpha() or not settings:  # a command, or --help
        return arguments
    if "video=false" not in arguments:
        arguments = [*arguments[: settings[0]], "video=false", *arguments[settings[0] :]]
    for pattern, shorter in SHORTCUTS.items():
        arguments = [re.sub(pattern, shorter, each) for each in arguments]
    return list(filter(None, arguments))
