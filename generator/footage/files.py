"""The files that a scene names. Each lies beside the scene, or else in the current folder."""

import os
from pathlib import Path
from typing import Annotated

from pydantic import PlainSerializer, PlainValidator, ValidationInfo

from generator.base.errors import InputError
from generator.footage import open_recording
from generator.footage.recording import Recording


def _found(name: object, info: ValidationInfo) -> Path:
    if not isinstance(name, str | os.PathLike) or not os.fspath(name):
        raise ValueError(f"must be the name of a file, not {name!r:.60}")
    if "://" in os.fspath(name):
        raise ValueError("must be a file on this machine, and no address")
    given = Path(name).expanduser()
    beside = Path((info.context or {}).get("folder", ""), given)
    return beside if os.path.exists(beside) else given  # noqa: PTH110 (a name may be overlong)


def _opened(name: object, info: ValidationInfo) -> Recording:
    try:
        return open_recording(_found(name, info))
    except InputError as error:
        raise ValueError(str(error)) from None


# A bundle stores the last part of each name alone, and none of its maker's folders.
UsersFile = Annotated[Path, PlainValidator(_found), PlainSerializer(lambda path: path.name)]
RecordingFile = Annotated[
    Recording, PlainValidator(_opened), PlainSerializer(lambda recording: recording.name.name)
]
