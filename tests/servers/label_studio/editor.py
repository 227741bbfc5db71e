"""Label Studio's video editor, worked with mouse and keyboard. Scripts only read from it."""

import base64
import re

import cv2
import numpy as np
from playwright.sync_api import expect

from tests.servers.label_studio.server import until

PICTURE, DRAWING = ".lsf-video-canvas canvas", ".konvajs-content canvas"
KEYFRAMES = "JSON.stringify(Htx.annotationStore.selected.regions.map((each) => each.sequence))"
HALF_STROKE = 1
SMALLEST_SIDE = 24  # on screen; on a smaller box the handles cover each other


def by_hand(page):
    """Carries out moves, which are named like BrowserGym's actions, with Playwright alone."""

    def act(*moves):
        for name, *arguments in moves:
            device, verb = name.split("_")
            if verb in ("down", "up") and device == "mouse":
                arguments = []  # the pointer is there already
            getattr(getattr(page, device), verb)(*arguments)

    return act


class Editor:
    """Frames are numbered as the UI shows them. Boxes are in the clip's pixels.

    The page has the task open. All input goes through `act`.
    """

    def __init__(self, page, size, frames, act=None):
        self.page, self.frames, self._act = page, frames, act or by_hand(page)
        self.counter = page.locator(".lsf-frames-control")
        self.wait_for_frame(1)
        until(lambda: self._canvas(PICTURE)[..., 3].any(), "the picture")
        # The picture is centred on its canvas, and shrunk if it does not fit.
        room = np.array(self._canvas(PICTURE).shape[1::-1])
        self.scale = min(1, *(room / size))
        self.extent = np.multiply(size, self.scale)
        self.margin = (room - self.extent) / 2

    def _canvas(self, selector):
        url = self.page.locator(selector).first.evaluate("canvas => canvas.toDataURL()")
        png = np.frombuffer(base64.b64decode(url.partition(",")[2]), np.uint8)
        return cv2.imdecode(png, cv2.IMREAD_UNCHANGED)

    def bright_spot(self):
        """The centre of the white in the picture."""
        rows, columns = np.nonzero(self._canvas(PICTURE)[..., :3].min(axis=2) > 128)
        centre = np.array([columns.mean(), rows.mean()]) + 0.5
        return tuple((centre - self.margin) / self.scale)

    def drawn(self):
        """The four corners of each box that the UI has painted over the picture."""
        painted = (self._canvas(DRAWING)[..., 3] > 127).astype(np.uint8)
        outlines, _ = cv2.findContours(painted, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
        boxes = []
        for centre, sides, angle in map(cv2.minAreaRect, outlines):
            # An outline runs through the middle of the stroke's outermost pixels.
            sides = np.add(sides, 1 - 2 * HALF_STROKE)
            corners = cv2.boxPoints((centre, tuple(sides), angle)) + 0.5
            boxes.append((corners - self.margin) / self.scale)
        return boxes

    def wait_for_frame(self, number):
        expect(self.counter).to_have_text(f"{number} of {self.frames}")

    def go_to(self, number):
        if number == self.frames:  # the counter's input stops one short
            self._act(("keyboard_down", "Shift"))  # only then is the button there
            self._act(_click(self.page.get_by_label("Skip to end")), ("keyboard_up", "Shift"))
        else:
            self._act(_click(self.counter))
            expect(self.counter.locator("input")).to_be_focused()
            self._act(
                _click(self.counter.locator("input"), "dblclick"),  # it ignores Ctrl+A
                ("keyboard_type", str(number)),
                ("keyboard_press", "Enter"),
            )
        self.wait_for_frame(number)

    def trace(self, track):
        """Place a track's keyframes, which count from 0, as one new region."""
        held, hidden = None, False
        for key in track.keys:
            if key.outside:
                # Label Studio ends a span on its last frame, not on the frame after.
                self.go_to(key.frame)
                if held[0] != key.frame - 1:
                    self._press_timeline_button("keyframe")
                self._press_timeline_button("lifespan")
                hidden = True
                continue
            assert not key.angle, "only upright boxes can be traced"
            self.go_to(key.frame + 1)
            target = self._on_screen(key.box)
            if held is None:
                self._draw(track.label, target)
            else:
                if hidden or np.array_equal(held[1], target):
                    self._press_timeline_button("keyframe")
                if hidden:
                    self._press_timeline_button("lifespan")
                self._reshape(held[1], target)
            held, hidden = (key.frame, target), False

    def submit(self):
        with self.page.expect_response(
            lambda response: (
                response.request.method == "POST"
                and re.search(r"/tasks/\d+/annotations/?(\?|$)", response.url)
            )
        ) as answer:
            self._act(_click(self.page.locator("[data-testid=bottombar-submit-button]")))
        assert answer.value.ok

    def _on_screen(self, box):
        """Two corners on the canvas, in whole pixels, inside the picture."""
        low, high = np.reshape(box, (2, 2)) * self.scale
        low = np.clip(low, 2, self.extent - 2 - SMALLEST_SIDE)
        high = np.clip(high, low + SMALLEST_SIDE, self.extent - 2)
        return np.round(np.array([low, high]) + self.margin)

    def _draw(self, label, box):
        chip = self.page.locator(".lsf-label", has=self.page.get_by_text(label, exact=True))
        self._act(("keyboard_press", chip.locator(".lsf-label__hotkey").inner_text()))
        expect(chip).to_have_class(re.compile("lsf-label_selected"))
        *pull, release = self._drag(*box)
        self._act(*pull)
        until(lambda: self.page.locator(DRAWING).count() == 2, "the rubber band")
        self._act(release)
        self._wait_for_box(box)
        until(lambda: self.page.locator(DRAWING).count() == 1, "the rubber band to go")
        self._act(self._at("click", box.mean(axis=0)))
        until(lambda: self.page.locator(DRAWING).count() == 2, "the handles")

    def _reshape(self, box, target):
        """Grow over both places and then shrink, so that the corners never pass each other."""
        box = box.copy()
        moves = [(0, np.minimum(box[0], target[0])), (1, np.maximum(box[1], target[1]))]
        self._wait_for_box(box)
        for corner, place in [*moves, *enumerate(target)]:
            if not np.array_equal(box[corner], place):
                self._drag_handle(box[corner], place)
                box[corner] = place
                self._wait_for_box(box)

    def _drag_handle(self, start, end):
        def cursor():
            self._act(self._at("move", start + SMALLEST_SIDE / 2), self._at("move", start))
            return self.page.locator(".konvajs-content").evaluate("stage => stage.style.cursor")

        until(cursor, "a corner handle", lambda seen: seen == "nwse-resize")
        self._act(*self._drag(start, end))

    def _drag(self, start, end):
        verbs, points = "move down move move up", (start, start, (start + end) / 2, end, end)
        return list(map(self._at, verbs.split(), points))

    def _at(self, verb, point):
        canvas = self.page.locator(PICTURE).bounding_box()
        return f"mouse_{verb}", float(canvas["x"] + point[0]), float(canvas["y"] + point[1])

    def _wait_for_box(self, box):
        """Some painted box has these corners."""

        def miss():
            on_canvas = (corners * self.scale + self.margin for corners in self.drawn())
            misses = (np.abs([c.min(axis=0), c.max(axis=0)] - box).max() for c in on_canvas)
            return min(misses, default=np.inf)

        until(miss, f"a box at {box.tolist()}", lambda pixels: pixels <= 1.5)

    def _press_timeline_button(self, name):
        # These two have no label. They come just before "Hop backward".
        place = {"lifespan": 1, "keyframe": 2}[name]
        button = self.page.get_by_label("Hop backward").locator(f"xpath=preceding::button[{place}]")
        # Its icon may still be that of the last frame, so the region itself is watched.
        before = self.page.evaluate(KEYFRAMES)
        self._act(_click(button))
        until(lambda: self.page.evaluate(KEYFRAMES) != before, f"the {name} button to act")


def _click(element, verb="click"):
    box = element.bounding_box()
    return f"mouse_{verb}", box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
