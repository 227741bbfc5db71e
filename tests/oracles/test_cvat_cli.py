"""The commands in docs/guides/cvat.md, run through the real cvat-cli up to its first request."""

import re
import shlex
from contextlib import nullcontext
from pathlib import Path
from unittest.mock import MagicMock

import cvat_cli.__main__ as cvat_cli
import pytest
from cvat_sdk import api_client
from cvat_sdk.core.proxies.tasks import ResourceType

from generator import generate
from tests.support.sample_scenes import actor, scene

PAGE = (Path(__file__).parents[2] / "docs/guides/cvat.md").read_text("utf-8")


def documented(action):
    (line,) = re.findall(rf"^cvat-cli (.* task {action} .*)$", PAGE, re.MULTILINE)
    return shlex.split(line)


@pytest.fixture
def client(monkeypatch):
    """Stands in for the connection alone: parsing and the commands are cvat-cli's."""
    recorder = MagicMock()

    def build_client(options, logger):
        # The real function takes the options of the connection out, as here.
        for name in ("insecure", "auth", "server_host", "server_port", "organization", "profile"):
            setattr(recorder, name, vars(options).pop(name))
        return nullcontext(recorder)

    monkeypatch.setattr(cvat_cli, "build_client", build_client)
    monkeypatch.setenv("PASS", "unused")
    return recorder


def test_the_documented_line_loads_a_bundle(client, tmp_path, monkeypatch):
    car = actor(at=[50, 50], attributes={"lights": False})
    bundle = generate(scene(car, labels=["car", "bus"])).save(tmp_path / "bundle")
    monkeypatch.chdir(bundle / "task")
    assert cvat_cli.main(documented("create")) == 0

    asked = client.tasks.create_from_data.call_args.kwargs
    assert client.server_host == "http://localhost:8080"
    assert [label.name for label in asked["spec"].labels] == ["car", "bus"]
    assert [each.name for each in asked["spec"].labels[0].attributes] == ["lights"]
    assert asked["resource_type"] == ResourceType.LOCAL
    (video,) = asked["resources"]
    assert Path(video).read_bytes()[4:8] == b"ftyp"
    assert "<version>1.1</version>" in Path(asked["annotation_path"]).read_text()
    assert asked["annotation_format"] == "CVAT 1.1"
    data = api_client.models.DataRequest(**asked["data_params"])
    assert (data.use_zip_chunks, data.image_quality) == (True, 95)


def test_the_documented_line_exports_tracks_without_images(client, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert cvat_cli.main(documented("export-dataset")) == 0

    client.tasks.retrieve.assert_called_once_with(obj_id=12)
    asked = client.tasks.retrieve.return_value.export_dataset.call_args.kwargs
    assert (asked["format_name"], str(asked["filename"]), asked["include_images"]) == (
        "CVAT for video 1.1",
        "export.zip",
        False,
    )


def test_an_unknown_option_would_be_caught(client, capsys):
    with pytest.raises(SystemExit):
        cvat_cli.main([*documented("export-dataset"), "--zip"])
    assert "unrecognized arguments: --zip" in capsys.readouterr().err


def test_the_documented_endpoints_are_in_cvats_api():
    sources = (Path(api_client.__file__).parent / "api").glob("*_api.py")
    declared = re.findall(r"'endpoint_path': '(.*)'", "".join(map(Path.read_text, sources)))
    known = {re.sub(r"\{\w+\}", "*", path).rstrip("/") for path in declared}
    named = set(re.findall(r"/api/[\w/*]+", PAGE.replace("RQ_ID", "*")))
    assert len(named) >= 7
    for path in named:
        is_prefix = path.endswith("/") and any(each.startswith(path) for each in known)
        assert path in known or is_prefix, path
