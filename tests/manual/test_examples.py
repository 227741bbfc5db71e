"""Each page's examples run from top to bottom, in a folder of its own.

- A `yaml` block is a whole scene. If it starts with `# NAME.yaml` it is saved under that name, and
  with `# NAME.yaml, continued` it is added to that file.
- A `python` block is executed, unless it needs a tool that this package does not depend on.
- In an `sh` block, the calls of `python -m generator` run. To save time they write no video, and a
  batch runs only its first job, unless its scene is one of the 20 tasks: then it is only planned.
- A `text` block straight after such a call is what the call prints.
- A block under the line `<!-- not run: the reason -->` is left out.
"""

import re
import shlex
import shutil
from contextlib import chdir
from importlib.util import find_spec
from pathlib import Path
from zipfile import ZipFile

import pytest

from generator import InputError, generate, grade
from generator.cli import COMMANDS, main
from generator.cli.flags import parse_flags
from generator.cli.overrides import Plan
from generator.scene.library import scene_names
from tests.manual.pages import blocks, every_page
from tests.support.command_line import ROOT

OTHER_TOOLS = ("trackeval", "pycocotools")


@pytest.fixture(scope="module")
def readers_files(tmp_path_factory):
    """What the pages expect a reader to have already: bundles, pictures and some tool's exports."""
    folder = tmp_path_factory.mktemp("reader")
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
        shutil.copy("outputs/class_seq/gold/label_studio.json", "export.json")
    return folder


@pytest.fixture
def in_readers_folder(readers_files, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(readers_files, tmp_path / "reader"))


@every_page
@pytest.mark.usefixtures("in_readers_folder")
def test_the_examples_run(page, capsys):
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
            for call in re.findall(r"(?:^|&& )python -m generator (.*)", block.code, re.MULTILINE):
                capsys.readouterr()
                run(shlex.split(call, comments=True), capsys)
                printed = capsys.readouterr().out


def saved_scene(code):
    named = re.match(r"# (\w+\.yaml)(, continued)?\n", code)
    path = Path(named[1] if named else "example.yaml")
    path.write_text((path.read_text() if named and named[2] else "") + code)
    return path


def run(arguments, capsys):
    if arguments[0] == "push":  # it needs a server
        return
    if "--events" in arguments:  # only a server writes a log, so that alone may be missing
        log = arguments[arguments.index("--events") + 1]
        assert main(arguments) == 2
        assert capsys.readouterr().err.startswith(f"error: {log}: cannot be read")
    elif arguments[0] in COMMANDS:
        assert main(arguments) in ((0, 1) if arguments[0] == "grade" else (0,)), arguments
    elif "-m" in arguments:
        # tests/cli/launchers runs the launchers, which need extras.
        arguments = [each for each in arguments if not each.startswith("launcher=")]
        job = Plan(parse_flags([*arguments, "video=false"])).jobs()[0]
        if job.scene not in scene_names():
            assert job.run(lambda _: None).state == "written"
    else:
        assert main([*arguments, "video=false"]) == 0, arguments


@pytest.mark.usefixtures("in_readers_folder")
def test_the_task_that_the_guide_builds_is_sound_and_needs_its_prerequisite(monkeypatch):
    steps = [b for b in blocks(ROOT / "docs/guides/writing-a-task.md") if b.language == "yaml"]
    *_, path = (saved_scene(step.code) for step in steps)
    bundle = generate(path).save("dog", video=False)
    assert grade(bundle, bundle / "gold/solution.xml").score == 100
    assert grade(bundle, bundle / "task/start.xml").score == 0

    path.write_text(path.read_text().replace(", needs: [merged]", ""))
    monkeypatch.setattr("generator.clip.instance.MAX_DRAWS", 2)  # all 50 would fail alike
    with pytest.raises(InputError, match="the untouched start earns 'untouched'"):
        generate(path)


@pytest.mark.parametrize(
    ("written", "in_text", "elsewhere"),
    [
        ("${size}px", "5px", "${size}px"),
        ("$${size}", "${size}", "$${size}"),
        ("${oc.env:HOME}", "${oc.env:HOME}", "${oc.env:HOME}"),
        ("${scene.frames}", "${scene.frames}", "${scene.frames}"),
    ],
)
def test_braces_mean_what_the_scene_reference_says(written, in_text, elsewhere):
    keys = {"frames": 1, "vars": {"size": 5}, "instruction": written, "salt": written}
    scene = generate(keys).scene
    assert (scene.instruction, scene.salt) == (in_text, elsewhere)
