import signal

import pytest

from generator.cli import main
from tests.support.command_line import write_scene
from tests.support.sample_scenes import behind_wall


@pytest.fixture
def call(tmp_path, monkeypatch, capsys):
    """Runs the command in this process, in a folder that holds wall.yaml."""
    monkeypatch.chdir(tmp_path)
    write_scene(tmp_path / "wall.yaml", behind_wall())

    def called(*arguments):
        return main(list(arguments)), *capsys.readouterr()

    return called


@pytest.fixture
def ctrl_c_is_heard():
    """A shell's background job ignores Ctrl-C, and so would the commands that it starts."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)
