"""The whole round of a task: push, work in the UI, export through the server, grade."""

import json
from dataclasses import replace

from generator.formats.sources import read_annotation
from tests.support.command_line import run

SCENE = "class_seq"


def solution_of(bundle):
    (track,) = read_annotation(bundle / "gold" / "solution.xml").tracks
    return track


def graded(bundle, export):
    done = run(bundle.parent, "grade", bundle, export, "--json")
    assert done.stdout, done.stderr
    verdict = json.loads(done.stdout)
    failed = {check["name"] for check in verdict["checks"] if not check["passed"]}
    return done.returncode, verdict["score"], verdict["made_in_ui"], failed


def test_the_solution_drawn_with_mouse_and_keyboard_scores_100(opened, server, tmp_path):
    bundle, project, editor = opened(SCENE)
    solution = solution_of(bundle)
    editor.trace(solution)
    editor.submit()

    export = server.export(project, tmp_path / "export.json")
    assert graded(bundle, export) == (0, 100, True, set())
    short = server.export(project, tmp_path / "short.json", "JSON_MIN")
    assert graded(bundle, short) == (0, 100, True, set())
    (region,) = json.loads(export.read_text())[0]["annotations"][0]["result"]
    placed = {item["frame"] for item in region["value"]["sequence"]}
    assert placed == {key.frame if key.outside else key.frame + 1 for key in solution.keys}


def test_a_box_on_the_first_and_last_frame_alone_fails(opened, server, tmp_path):
    bundle, project, editor = opened(SCENE)
    solution = solution_of(bundle)
    editor.trace(replace(solution, keys=(solution.key_at(0), solution.key_at(-1))))
    editor.submit()

    export = server.export(project, tmp_path / "export.json")
    assert graded(bundle, export) == (1, 0, True, {"present", "keyframes", "accuracy"})
