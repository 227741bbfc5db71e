"""Each page's examples run, in a folder of its own. The top of running.py says how."""

import pytest

from generator import InputError, generate, grade
from tests.manual.pages import blocks, every_page
from tests.manual.running import in_readers_folder, run_examples, saved_scene  # noqa: F401
from tests.support.command_line import ROOT


@every_page
@pytest.mark.usefixtures("in_readers_folder")
def test_the_examples_run(page, capsys):
    run_examples(page, capsys)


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
