"""CVAT's job page, worked with mouse and keyboard. Scripts only read where things are."""

import numpy as np
from playwright.sync_api import expect


class Editor:
    """Boxes are in the clip's pixels. All input goes through `act`, as BrowserGym's actions."""

    def __init__(self, page, size, act):
        self.page, self.size, self.act = page, size, act
        self.close_guide()

    def close_guide(self):
        guide = self.page.locator(".cvat-annotation-view-markdown-guide-modal")
        self.click(guide.get_by_role("button", name="OK"))
        expect(guide).to_be_hidden()

    def click(self, element):
        element.click(trial=True)  # sends nothing, but waits until it has stopped moving
        self.act(("mouse_click", *_corners(element).mean(axis=0).tolist()))

    def go_to(self, frame):
        self.click(self.page.locator(".cvat-player-frame-selector input"))
        keys = ("keyboard_press", "Control+a"), ("keyboard_type", str(frame))
        self.act(*keys, ("keyboard_press", "Enter"))
        slider = self.page.locator(".cvat-player-slider [role=slider]")
        expect(slider).to_have_attribute("aria-valuenow", str(frame))
        expect(self.page.locator(".cvat-spinner")).to_have_count(0)

    def trace(self, track):
        """Place a track's keyframes, as a new track with the job's first label."""
        first, *later = track.keys
        self.go_to(first.frame)
        self.click(self.page.locator(".cvat-draw-rectangle-control"))
        self.click(self.page.get_by_role("button", name="Track", exact=True))
        self.act(*(("mouse_click", *corner) for corner in self.on_screen(first.box).tolist()))
        shape = self.page.locator(".cvat_canvas_shape").last
        self._flag(shape, first)
        for key in later:
            self.go_to(key.frame)
            self._fit(shape, self.on_screen(key.box))
            self._flag(shape, key)

    def save(self):
        """The UI sends its events once the work is saved."""
        with self.page.expect_response(lambda answer: "/api/events" in answer.url) as sent:
            self.click(self.page.get_by_role("button", name="Save", exact=True))
        assert sent.value.ok

    def on_screen(self, box):
        low, high = _corners(self.page.locator("#cvat_canvas_background"))
        return low + np.reshape(box, (2, 2)) * (high - low) / self.size

    def point_at(self, shape):
        centre = _corners(shape).mean(axis=0)
        self.act(("mouse_move", *(centre + 2).tolist()), ("mouse_move", *centre.tolist()))
        expect(self.page.locator(".cvat_canvas_shape_activated")).to_have_count(1)
        return centre

    def press_on(self, shape, key):
        """Keys go to the frame's input until the picture has been clicked."""
        self.act(("mouse_click", *self.point_at(shape).tolist()), ("keyboard_press", key))

    def _fit(self, shape, target):
        """Move the box by its middle, and then pull two of its corners."""
        self._drag(self.point_at(shape), target.mean(axis=0))
        for handle, corner in zip(("lt", "rb"), target, strict=True):
            self.point_at(shape)
            start = _corners(self.page.locator(f".svg_select_points_{handle}")).mean(axis=0)
            self._drag(start, corner)

    def _flag(self, shape, key):
        assert not (key.angle or key.outside), "only upright boxes without gaps can be traced"
        if key.occluded != ("occluded" in shape.get_attribute("class")):
            self.press_on(shape, "q")
            expect(self.page.locator(".cvat_canvas_shape_occluded")).to_have_count(
                int(key.occluded)
            )

    def _drag(self, start, end):
        self.act(("mouse_drag_and_drop", *start.tolist(), *end.tolist()))


def _corners(element):
    box = element.bounding_box()
    return np.array([[0, 0], [box["width"], box["height"]]]) + np.array([box["x"], box["y"]])
