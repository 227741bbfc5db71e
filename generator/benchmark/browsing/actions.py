"""The actions of the protocol, under the names that Inspect's computer tool gives them."""

import re
from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field, ValidationError, model_validator

from generator.base.errors import InputError, suggest
from generator.benchmark.browsing.protocol import SCREEN

_X = Annotated[int, Field(ge=0, le=SCREEN[0])]
_Y = Annotated[int, Field(ge=0, le=SCREEN[1])]
PIXELS_PER_NOTCH = 120
Region = tuple[int, int, int, int]

NEEDS = {
    "left_click": (),
    "double_click": (),
    "triple_click": (),
    "right_click": (),
    "mouse_move": ("coordinate",),
    "left_click_drag": ("start_coordinate", "coordinate"),
    "left_mouse_down": (),
    "left_mouse_up": (),
    "scroll": ("scroll_direction",),
    "key": ("text",),
    "type": ("text",),
    "wait": (),
    "screenshot": (),
    "zoom": ("region",),
}
"""Each action, with the arguments that it cannot do without."""

# Playwright's name for each key, and then what xdotool and the providers call it.
_SPELLINGS = {
    "Control": "ctrl control_l control_r cmd command super meta",
    "Shift": "shift_l shift_r",
    "Alt": "alt_l alt_r option",
    "Enter": "return kp_enter",
    "Escape": "esc",
    "Delete": "del",
    "ArrowLeft": "left",
    "ArrowRight": "right",
    "ArrowUp": "up",
    "ArrowDown": "down",
    "PageUp": "prior page_up",
    "PageDown": "next page_down",
    "`": "grave backquote",
    "-": "minus kp_subtract",
    "+": "plus kp_add",
    "=": "equal",
    ".": "period",
    ",": "comma",
    "/": "slash",
    "\\": "backslash",
    "[": "bracketleft",
    "]": "bracketright",
    **dict.fromkeys(["Backspace", "Tab", "Space", "Home", "End", "Insert"], ""),
    **{f"F{number}": "" for number in range(1, 13)},
    **{chr(code): "" for code in (*range(ord("0"), ord(":")), *range(ord("a"), ord("{")))},
}
_KEYS = {name: key for key, others in _SPELLINGS.items() for name in (key.lower(), *others.split())}


class Action(BaseModel, frozen=True):
    """With a click, a drag or a scroll, `text` names keys that are held meanwhile."""

    action: str
    coordinate: tuple[_X, _Y] | None = None
    start_coordinate: tuple[_X, _Y] | None = None
    region: tuple[_X, _Y, _X, _Y] | None = None
    text: Annotated[str, Field(max_length=500, coerce_numbers_to_str=True)] = ""
    repeat: Annotated[int, Field(ge=1, le=100)] = 1
    scroll_direction: Literal["up", "down", "left", "right"] | None = None
    scroll_amount: Annotated[int, Field(ge=0, le=100)] = 1
    duration: Annotated[float, Field(ge=0, le=30)] = 1

    @classmethod
    def read(cls, given: object) -> Self:
        """Raises InputError with words that tell the agent what to change."""
        if isinstance(given, dict):  # models send null for what they leave out
            given = {name: value for name, value in given.items() if value is not None}
        try:
            return cls.model_validate(given)
        except ValidationError as error:
            first = error.errors()[0]
            raise InputError(": ".join([*map(str, first["loc"][:1]), first["msg"]])) from None

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if self.action not in NEEDS:
            raise InputError(f"'{self.action}' is no action; {suggest(self.action, NEEDS)}")
        for name in NEEDS[self.action]:
            if not getattr(self, name) or (self.action == "key" and not self.chord()):
                raise InputError(f"{self.action} needs {name}")
        if (region := self.region) and (region[0] >= region[2] or region[1] >= region[3]):
            raise InputError("region: must be left, top, right, bottom")
        self.chord()
        return self

    def chord(self) -> list[str]:
        """The keys that `text` names, such as ctrl+s, in Playwright's words."""
        if self.action == "type":
            return []
        names = re.findall(r"(?:^|\+)\s*(.[^+]*)", self.text.strip().lower())
        for name in map(str.strip, names):
            if name not in _KEYS:
                raise InputError(f"'{name}' is no key; give one key or chord, such as ctrl+s")
        return [_KEYS[name.strip()] for name in names]
