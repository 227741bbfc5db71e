"""A traffic light, seen from the front."""

from typing import Annotated, Literal

from generator.base.colors import RGB, darker, lighter, mix, rgb
from generator.base.fields import Flag, ranging
from generator.world.art.outlines import arc
from generator.world.art.palette import CHALK, INK, IRON, TRIM
from generator.world.art.sketch import Sketch
from generator.world.sprites.props.base import Prop

_LAMPS = {"red": rgb("#ff3b30"), "amber": rgb("#ffb814"), "green": rgb("#1fe08a")}
_PITCH, _LENS = 0.29, 0.112  # of the head's height


class TrafficLight(Prop):
    light: Literal["red", "red_amber", "amber", "green", "off"] = "red"
    size: Annotated[float, ranging(0.2, 5)] = 1.3
    """The head's height."""
    clearance: Annotated[float, ranging(0, 10)] = 2.2
    """From the ground to the head, with or without a post."""
    post: Flag = True
    """Without it the gold box is the head's, and a plain `pole` can hold the head up."""

    @property
    def footprint(self) -> tuple[float, float] | None:
        return (0.25, 0.25) if self.post else None

    def sketch(self) -> Sketch:
        art, middle = Sketch(), -self.clearance - self.size / 2
        if self.post:
            for half, top in ((0.055, middle), (0.085, -min(0.8, self.clearance / 2) - 0.01)):
                art.box(IRON, -half, top, half, 0)
                art.detail.box(darker(IRON), half / 4, top, half, 0)
        art.place(self._head(), (0, middle), self.size)
        return art

    def _head(self) -> Sketch:
        """It is one unit high, about its middle."""
        art = Sketch()
        art.box(CHALK, -0.225, -0.5, 0.225, 0.5, 0.085)
        art.detail.box(INK, -0.203, -0.478, 0.203, 0.478, 0.066)
        art.detail.box(TRIM, -0.158, -0.44, 0.158, 0.44, 0.05)
        for row, (name, color) in enumerate(_LAMPS.items(), -1):
            _lamp(art.detail, complex(0, row * _PITCH), color, name in self.light.split("_"))
        return art


def _lamp(art: Sketch, centre: complex, color: RGB, is_lit: bool) -> None:
    art.oval(INK, centre, _LENS + 0.018)
    if is_lit:
        art.styled(opacity=0.6, blur=0.03).oval(color, centre, _LENS + 0.03)
        art.oval(color, centre, _LENS)
        art.styled(blur=0.025).oval(lighter(color, 0.55), centre, _LENS * 0.45)
    else:
        art.oval(mix(INK, color, 0.16), centre, _LENS)
    hood = (
        *arc(centre, _LENS + 0.026, -170, -10, 12),
        *arc(centre + 0.02j, _LENS + 0.008, -20, -160, 12),
    )
    art.polygon(darker(INK, 0.6), *hood)
