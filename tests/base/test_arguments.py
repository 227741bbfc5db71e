"""Every public function refuses a wrong type before it does anything, and takes numpy's numbers."""

import inspect
import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import generator
from generator import InputError, convert, evaluate, generate, pack, read_annotation
from generator.base.arguments import type_checked
from tests.support.command_line import ROOT

PATH = "str | PathLike[str]"
FUNCTIONS = [name for name in generator.__all__ if inspect.isfunction(getattr(generator, name))]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_each_argument_refuses_an_object_of_no_use(name, tmp_path):
    function = getattr(generator, name)
    parameters = inspect.signature(function).parameters
    (rows := tmp_path / "rows.txt").write_text("1,1,0,0,9,9\n")
    sound = {"scene": "tiny/cut", "target": tmp_path / "a.xml", "trackers": {"mine": rows}}
    sound |= {"format": "coco", "url": "no address"}
    if name == "evaluate_points":
        points = generator.generate("tiny/cut").points(1)
        sound |= {"gold": points, "xy": points.xy, "visible": points.visible}
    if name == "evaluate_flow":
        sound |= dict.fromkeys(parameters, ())
    needed = {
        key: sound.get(key, rows)
        for key, parameter in parameters.items()
        if parameter.default is parameter.empty and key != "options"
    }
    for key in set(parameters) - {"options"}:
        with pytest.raises(InputError, match=f"{key}:? must be"):
            function(**needed | {key: object()})
    assert list(tmp_path.iterdir()) == [rows]


@type_checked
def echo(
    count: int = 0,
    share: float = 0,
    flag: bool = False,
    id: str | int | None = None,
    password: str = "",
):
    return count, share, flag, id


def test_numbers_arrive_as_pythons_own():
    given = echo(np.uint8(255), np.float32(0.5), np.True_, id=np.int64(7))
    assert json.dumps(given) == "[255, 0.5, true, 7]"
    assert json.dumps(echo(3.0, flag=1, id="7")) == '[3, 0, true, "7"]'


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: echo(2.5), "count: must be of type int, not 2.5"),
        (lambda: echo(True), "count: must be of type int, not True"),
        (lambda: echo(share="1"), "share: must be of type float, not '1'"),
        (lambda: echo(flag="false"), "flag: must be of type bool, not 'false'"),
        (lambda: echo(id=[7]), "id: must be of type str | int | None, not [7]"),
        (lambda: echo(password=b"secret"), "password: must be of type str, not bytes"),
        (lambda: convert(b"a", "b.xml"), f"source: must be of type {PATH}, not b'a'"),
        (lambda: pack([3], "out"), f"bundles: must be of type {PATH} | Iterable[{PATH}], not [3]"),
    ],
)
def test_the_message_names_the_argument_and_what_it_takes(call, message):
    with pytest.raises(InputError) as caught:
        call()
    assert str(caught.value) == message


def test_narrow_numpy_integers_do_not_overflow_or_reach_a_file(tmp_path):
    (rows := tmp_path / "rows.txt").write_text("1,1,0,0,9,9\n")
    clip = {"size": np.array([200, 100], np.uint8), "frames": np.uint8(255), "fps": np.int8(25)}
    convert(rows, target := Path(tmp_path, "rows.xml"), **clip)
    written = read_annotation(target)
    assert (written.size, written.frames) == ((200, 100), 255)
    report = evaluate(rows, rows, horizons=np.array([200], np.uint8), **clip)
    assert json.loads(json.dumps(report))["combined"]["ALTA"] == {"200": 1}
    assert generate("tiny/cut", np.uint64(2**62 + 1)).seed == 2**62 + 1


def test_scoring_a_file_does_not_wait_for_pydantic_to_load(tmp_path):
    (rows := tmp_path / "rows.txt").write_text("1,1,0,0,9,9\n")
    command = [sys.executable, "-X", "importtime", "-m", "generator", "evaluate", rows, rows]
    command += ["--horizons", "3", "--hidden", "drop"]
    imported = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stderr
    assert "numpy" in imported
    assert "pydantic" not in imported
