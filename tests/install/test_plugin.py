"""A package that registers kinds, installed by pip. Needs a package index."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.command_line import ROOT

PLUGIN = Path(__file__).with_name("plugin")


def command(*arguments, site=None):
    path = os.pathsep.join(map(str, [ROOT, site] if site else [ROOT]))
    return subprocess.run(
        [sys.executable, "-m", "generator", *map(str, arguments)],
        env={**os.environ, "PYTHONPATH": path},
        capture_output=True,
        text=True,
    )


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", "-t", site, PLUGIN], check=True)
    return site


@pytest.fixture(scope="module")
def bundle(site, tmp_path_factory):
    out = tmp_path_factory.mktemp("out")
    done = command(f"scene={PLUGIN / 'kite.yaml'}", f"out={out}", site=site)
    assert done.returncode == 0, done.stderr
    return out / "kite"


def test_a_scene_file_uses_registered_kinds(bundle):
    (track,) = json.loads((bundle / "gold/tracks.json").read_text())["tracks"]
    # A 40 × 20 kite, 30 px right of the middle, and a quarter turn later 30 px below it.
    assert track["frames"][0]["box"] == [90, 50, 130, 70]
    assert track["frames"][10]["box"] == [60, 80, 100, 100]
    manifest = json.loads((bundle / "manifest.json").read_text())
    assert manifest["scene"]["actors"][0]["sprite"] == {"kind": "kite", "span": 40, "mottle": None}
    assert manifest["scene"]["task"]["checks"][0]["centred"] == {"actor": None, "within": 8}


def test_a_registered_check_grades_a_stored_bundle(bundle, site, tmp_path):
    assert command("grade", bundle, bundle / "gold/solution.xml", site=site).returncode == 0
    still = tmp_path / "still.xml"
    box = '<box frame="0" keyframe="1" outside="0" xtl="90" ytl="50" xbr="130" ybr="70"/>'
    still.write_text(f'<annotations><track id="0" label="kite">{box}</track></annotations>')
    done = command("grade", bundle, still, site=site)
    assert done.returncode == 1
    assert "up to 60.0 px off centre" in done.stdout


def test_without_the_plugin_the_missing_kind_is_named(bundle, tmp_path):
    done = command("grade", bundle, bundle / "gold/solution.xml")
    assert (done.returncode, "centred" in done.stderr) == (2, True), done.stderr
    assert "plugin" in done.stderr
    done = command(f"scene={PLUGIN / 'kite.yaml'}", f"out={tmp_path}")
    assert (done.returncode, "unknown kind 'chequered'" in done.stderr) == (2, True)
