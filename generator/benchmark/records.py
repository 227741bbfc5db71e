"""What a session notes of an attempt: RUN/episodes/ID/episode.json, and a picture for each step."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal, Self, TypeVar

from pydantic import BaseModel, NonNegativeFloat, NonNegativeInt, ValidationError

from generator.base.errors import InputError
from generator.base.files import read_at_most, write_whole

EPISODES = "episodes"
_LARGEST = 100_000_000

Ending = Literal["finished", "budget", "limit"]
"""The agent said that it was done, its steps ran out, or its context or another limit did."""
_Note = TypeVar("_Note", bound=BaseModel)


class Step(BaseModel):
    """What the agent said and did, and what it was told with the picture."""

    said: str = ""
    actions: list[Any] = []
    told: str = ""


class EpisodeRecord(BaseModel):
    protocol: int
    tool: Literal["cvat", "label_studio"]
    budget: NonNegativeInt
    ending: Ending
    seconds: NonNegativeFloat
    tokens: NonNegativeInt | None = None
    computer_tool: str | None = None
    """How a model was given the actions."""
    trajectory: list[Step]
    """Entry 0 is the screen at the start, and no step."""

    @property
    def steps(self) -> int:
        return max(len(self.trajectory) - 1, 0)

    def write(self, run: Path, id: str, pictures: Sequence[bytes]) -> None:
        for number, picture in enumerate(pictures):
            write_whole(picture_path(run, id, number), picture)
        write_whole(run / EPISODES / id / "episode.json", self.model_dump_json())

    @classmethod
    def read(cls, run: Path, id: str) -> Self | None:
        return _read(cls, run / EPISODES / id / "episode.json")


class RunRecord(BaseModel):
    """What `run` notes in RUN/episodes/run.json before it starts.

    In such a run, a missing export was cut short or never begun, and is no fault of the agent.
    """

    protocol: int
    tool: str
    agent: str
    """The model as it was named, or the scripted agent."""
    left_out: dict[str, str] = {}
    """The tasks that the tool cannot do, each with the reason."""

    def write(self, run: Path) -> None:
        write_whole(run / EPISODES / "run.json", self.model_dump_json(indent=2))

    @classmethod
    def read(cls, run: Path) -> Self | None:
        return _read(cls, run / EPISODES / "run.json")


def picture_path(run: Path, id: str, step: int) -> Path:
    return run / EPISODES / id / f"{step:04}.jpg"


def _read(kind: type[_Note], path: Path) -> _Note | None:
    if not path.is_file():
        return None
    try:
        return kind.model_validate_json(read_at_most(path, _LARGEST, "a record"))
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(": ".join([str(path), *map(str, first["loc"]), first["msg"]])) from None
