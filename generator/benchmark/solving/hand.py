"""A mouse and a keyboard for scripts, which gather actions into as few steps as they can."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from generator.base.arrays import Floats
from generator.base.errors import OutputError
from generator.benchmark.browsing.actions import PIXELS_PER_NOTCH
from generator.benchmark.browsing.protocol import ACTIONS_PER_STEP
from generator.benchmark.browsing.session import Session

_FIND = """([selector, text]) => {
  const shown = [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const found = shown.find((each) => text === null || each.textContent.trim() === text);
  const box = found?.getBoundingClientRect();
  return box?.width ? [[box.left, box.top], [box.right, box.bottom]] : null;
}"""
_LOOKS = 10


class OutOfStepsError(Exception):
    """The budget is spent, so the work is graded as it stands."""


class Hand:
    """It asks the page where controls are, and changes nothing there but through a step.

    `before_step` may raise to stop the work.
    """

    def __init__(self, session: Session, before_step: Callable[[], None]) -> None:
        self._session, self._before_step = session, before_step
        self._pending: list[dict[str, Any]] = []

    def click(self, point: ArrayLike, action: str = "left_click") -> None:
        self.do(action, coordinate=_pixel(point))

    def move(self, point: ArrayLike) -> None:
        self.do("mouse_move", coordinate=_pixel(point))

    def drag(self, start: ArrayLike, end: ArrayLike) -> None:
        self.do("left_click_drag", start_coordinate=_pixel(start), coordinate=_pixel(end))

    def scroll(self, point: ArrayLike, pixels: float) -> None:
        """Down by about so many pixels, or up if they are negative."""
        notches = min(max(round(abs(pixels) / PIXELS_PER_NOTCH), 1), 100)
        way = "down" if pixels > 0 else "up"
        self.do("scroll", coordinate=_pixel(point), scroll_direction=way, scroll_amount=notches)

    def press(self, chord: str, times: int = 1) -> None:
        for done in range(0, times, 100):
            self.do("key", text=chord, repeat=min(times - done, 100))

    def enter(self, point: ArrayLike, text: object) -> None:
        """Click a field that selects its text, and type over it."""
        self.click(point)
        self.do("type", text=f"{text}\n")

    def do(self, action: str, **arguments: object) -> None:
        if len(self._pending) == ACTIONS_PER_STEP:
            self.flush()
        self._pending.append({"action": action, **arguments})

    def flush(self) -> None:
        if not self._pending:
            return
        self._before_step()
        if not self._session.steps_left:
            raise OutOfStepsError
        actions, self._pending = self._pending, []
        if error := self._session.step(actions).error:
            raise OutputError(f"{self._session.id}: {error}")

    def corners(self, selector: str, text: str | None = None) -> Floats:
        """Of the first such element, once the actions so far have been taken."""
        for _ in range(_LOOKS):
            self.flush()
            if found := self._session.read_page(_FIND, [selector, text]):
                return np.array(found, float)
            self.do("wait", duration=0.3)
        cause = f"the editor shows no {selector} {text or ''}".rstrip()
        raise OutputError(f"{self._session.id}: {cause}; its version may be too new")

    def find(self, selector: str, text: str | None = None) -> Floats:
        """The middle of the element."""
        return np.asarray(self.corners(selector, text).mean(axis=0))


def is_turned(angle: float, other: float) -> bool:
    """Whether the two differ by more than a drag can set."""
    return abs((angle - other + 180) % 360 - 180) > 0.3


def turned(vector: ArrayLike, degrees: float) -> Floats:
    """Clockwise on the screen."""
    sine, cosine = np.sin(np.radians(degrees)), np.cos(np.radians(degrees))
    return np.asarray(np.asarray(vector) @ np.array([[cosine, sine], [-sine, cosine]]))


def _pixel(point: ArrayLike) -> list[int]:
    return [round(value) for value in np.asarray(point).tolist()]
