"""What `push`, `pull` and episodes need of an annotation tool."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar, Self

from generator.base.files import write_whole
from generator.formats.bundle import INSTRUCTION, Bundle
from generator.servers.remote import Remote


@dataclass(frozen=True)
class Copy:
    """A bundle's task as it stands on a server. `url` is the page on which it is annotated."""

    project: int | None
    task: int
    job: int | None
    url: str
    user: str | None = None


@dataclass(frozen=True)
class Account:
    name: str
    password: str | None = field(default=None, repr=False)
    cookies: Mapping[str, str] = field(default_factory=dict, repr=False)
    """Of a browser that is signed in, if making the account gave them."""


@dataclass(frozen=True)
class Work:
    """What came back. An idle annotator leaves an export too, so that a report sees the attempt."""

    export: bytes
    suffix: str
    log: bytes | None = None
    is_submitted: bool = True
    """False until Label Studio's user has pressed Submit."""

    def write(self, folder: Path, id: str) -> tuple[Path, Path | None]:
        """The export and the log, under the names that grading looks for."""
        export, log = folder / f"{id}{self.suffix}", folder / f"{id}.csv"
        # The log goes first: an export without it would be graded unchecked.
        if self.log is not None:
            write_whole(log, self.log)
        write_whole(export, self.export)
        return export, None if self.log is None else log


class Server(ABC):
    """A connection with the operator's rights. It is given nothing that tells a bundle's seed."""

    tool: ClassVar[str]
    """As a task's `tool` spells it."""
    title: ClassVar[str]
    url_variable: ClassVar[str]
    login_variables: ClassVar[tuple[str, ...]]
    """The operator has a login if the environment holds one of these."""
    remote: Remote

    @classmethod
    @abstractmethod
    def vet(cls, bundle: Bundle) -> tuple[str, ...]:
        """Refuse a bundle that cannot be sent, or give what the operator should know of it."""

    @classmethod
    def instruction(cls, bundle: Bundle) -> str:
        return bundle.text(INSTRUCTION)

    @classmethod
    @abstractmethod
    def connect(cls, url: str) -> AbstractContextManager[Self]:
        """Whatever fails inside the block comes out as one line, without secrets."""

    @abstractmethod
    def copies(self, bundle: Bundle) -> list[Copy]:
        """Those that were pushed, oldest first."""

    @abstractmethod
    def deliver(self, bundle: Bundle, user: str | None) -> tuple[str, Copy]:
        """See to it that the user has a copy. Gives `Pushed.status` too."""

    @abstractmethod
    def fetch(self, copy: Copy, last_write: float | None = None) -> Work:
        """`last_write` is when the annotator last sent anything, by `time.monotonic`, if known."""

    def blind_spot(self) -> str | None:
        """Why this login cannot tell how work was made."""
        return None

    @abstractmethod
    def add_account(self, episode: str) -> Account:
        """An annotator for this episode alone."""

    @abstractmethod
    def sign_in(self, account: Account) -> Mapping[str, str]:
        """The cookies of a browser that is signed in."""

    @abstractmethod
    def add_episode(self, episode: str, bundle: Bundle, user: str) -> Copy:
        """A copy that `copies` does not list."""

    @abstractmethod
    def names(self, prefix: str) -> set[str]:
        """The first words of the tasks and accounts that begin so."""

    @abstractmethod
    def remove_episode(self, episode: str) -> None:
        """Delete its copy and its account, as far as they are there."""


def copy_for(user: str | None, copies: list[Copy]) -> Copy | None:
    """The user's own, or else one that is nobody's yet. Without a user, any will do."""
    theirs = [copy for copy in copies if user is None or is_same_user(copy.user, user)]
    return next(iter(theirs or [copy for copy in copies if copy.user is None]), None)


def is_same_user(name: str | None, other: str) -> bool:
    return name is not None and name.casefold() == other.casefold()
