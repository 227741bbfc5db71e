"""A plugin with one kind of each family."""

import math

import numpy as np

from generator import ActorCondition, Background, Finding, Motion, Sketch, Sprite, Trajectory


class Kite(Sprite):
    span: float = 40

    def draw(self, pose):
        half, art = self.span / 2, Sketch()
        art.polygon("crimson", (-half, 0), (0, -half / 2), (half, 0), (0, half / 2))
        art.detail.line("white", 2, (-half, 0), (half, 0))
        return art.drawing()


class Orbit(Motion):
    radius: float
    period: int = 40

    def trajectory(self, situation):
        turn = 2 * np.pi * np.arange(situation.frames) / self.period
        around = self.radius * np.column_stack([np.cos(turn), np.sin(turn)])
        return Trajectory(np.divide(situation.stage, 2) + around)


class Chequered(Background):
    stage = None
    side: int = 20

    def backdrop(self, view, streams):
        left, top, right, bottom = (math.floor(edge / self.side) for edge in view)
        art = Sketch()
        for x in range(left, right + 1):
            for y in range(top, bottom + 1):
                edges = (self.side * cell for cell in (x, y, x + 1, y + 1))
                art.box("gray" if (x + y) % 2 else "black", *edges)
        return art.parts


class Centred(ActorCondition):
    within: float = 5

    def measure(self, pair, attempt):
        frames = pair.track.frames[pair.judged[pair.track.frames]]
        errors = pair.track.boxes[pair.judged[pair.track.frames]] - pair.actor.boxes[frames]
        off = np.hypot(*(errors[:, :2] + errors[:, 2:]).T) / 2
        worst, required = float(off.max(initial=0)), f"at most {self.within:g} px"
        message = f"the box is up to {worst:.1f} px off centre; allowed {required}"
        return Finding(worst <= self.within, worst, required, message)
