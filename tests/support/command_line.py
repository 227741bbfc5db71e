"""Running the real command in another process."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[2]

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and a shell")


def environment():
    return os.environ | {"PYTHONPATH": str(ROOT)}


def start(folder, *arguments, env=None, **keys):
    return subprocess.Popen(
        [sys.executable, "-m", "generator", *map(str, arguments)],
        cwd=folder,
        env=environment() | (env or {}),
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | keys,
    )


def run(folder, *arguments, **keys):
    process = start(folder, *arguments, **keys)
    out, err = process.communicate(timeout=600)
    return subprocess.CompletedProcess(process.args, process.returncode, out, err)


def write_scene(path, data):
    path.write_text(yaml.safe_dump(data))
    return path
