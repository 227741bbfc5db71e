"""The gestures with which tracks are changed in CVAT."""

from itertools import count

import numpy as np

from generator.base.arrays import Floats
from generator.benchmark.browsing.protocol import SCREEN
from generator.benchmark.solving.hand import Hand, is_turned, turned
from generator.tracks.editor import Object
from generator.tracks.track import Annotation, Attribute, Key, Track

_OPTION = ".ant-select-item-option-content"
_POPOVER = ".cvat-draw-rectangle-popover"
_SMALLEST_SIDE = 3  # on the screen
_ROOM_FOR_AN_ITEM = 60


class CvatEditor:
    """Tracks are chosen in the sidebar and hidden until in hand, so a crowd is no harder."""

    def __init__(self, hand: Hand, start: Annotation) -> None:
        self._hand, self._clip = hand, start
        self._picture = hand.corners("#cvat_canvas_background")
        self._counter = hand.find(".cvat-player-frame-selector input")
        self._numbers = count(1)  # CVAT's own, which a split or a merge renews
        self._number = {str(place): next(self._numbers) for place in range(len(start.tracks))}
        self._label: str | None = None
        # The sidebar then lists every track on every frame, so none of them moves.
        hand.press("F2")
        hand.click(hand.find(".cvat-settings-modal [role=tab]", "Workspace"))
        hand.click(hand.find(".cvat-workspace-settings-show-interpolated input"))
        hand.press("Escape")
        hand.click(hand.find(".cvat-objects-appearance-collapse-header"))
        self._list = hand.corners(".cvat-objects-sidebar-states-list")
        hand.press("t")
        hand.press("h")

    def delete(self, track: Track) -> None:
        self._take(track.id)
        self._press("shift+Delete")

    def split(self, track: Track, frame: int, tail: str) -> None:
        self._toggle_hidden(track.id)
        self._hand.enter(self._counter, frame)
        self._hand.press("alt+m")
        self._hand.click(self._middle(track, frame))
        for id in (track.id, tail):
            self._number[id] = next(self._numbers)
            self._toggle_hidden(id)

    def merge(self, track: Track, other: Track) -> None:
        for each in (track, other):
            self._toggle_hidden(each.id)
        self._hand.press("m")
        for each in (track, other):
            frame = int(each.frames[len(each.frames) // 2])
            self._hand.enter(self._counter, frame)
            self._hand.click(self._middle(each, frame))
        self._hand.press("m")
        self._number[track.id] = next(self._numbers)
        self._toggle_hidden(track.id)

    def draw(self, wanted: Track) -> None:
        hand, first = self._hand, wanted.key_at(0)
        hand.enter(self._counter, first.frame)
        if wanted.label == self._label:
            hand.press("n")
        else:
            self._label = wanted.label
            hand.click(hand.find(".cvat-draw-rectangle-control"))
            self._choose(f"{_POPOVER} .ant-select", wanted.label)
            hand.click(hand.find(f"{_POPOVER} button", "Track"))
        for corner in self._on_screen(first):
            hand.click(corner)
        self._number[wanted.id] = next(self._numbers)
        self._take(wanted.id)
        self._rekey(Object(wanted.label, {first.frame: Key(first.frame, first.box)}), wanted)

    def change(self, track: Track, wanted: Track) -> None:
        self._toggle_hidden(track.id)
        if track.label != wanted.label:
            self._choose(f"{self._item} .ant-select", wanted.label)
        self._rekey(Object(wanted.label, {key.frame: key for key in track.keys or ()}), wanted)

    def save(self) -> None:
        self._hand.press("ctrl+s")
        self._hand.flush()

    def _rekey(self, item: Object, wanted: Track) -> None:
        """`item` is what the track in hand holds, and follows each gesture."""
        keys = {key.frame: key for key in wanted.keys or ()}
        for frame in sorted(keys):
            if item.keys.get(frame) != keys[frame]:
                self._hand.enter(self._counter, frame)
                self._set_key(item, keys[frame])
        for frame in sorted(item.keys.keys() - keys.keys()):
            self._hand.enter(self._counter, frame)
            self._press("k")
        self._press("h")

    def _set_key(self, item: Object, key: Key) -> None:
        shown = item.state(max(key.frame, min(item.keys)))
        if key.frame < min(item.keys) or shown.outside:
            self._press("o")
        elif key.frame not in item.keys and key.box == shown.box:
            self._press("k")
        if key.box != shown.box:
            self._press("shift+n")
            for corner in self._on_screen(key):
                self._hand.click(corner)
        if is_turned(shown.angle, key.angle):
            self._turn(key, shown.angle)
        if key.occluded != shown.occluded:
            self._press("q")
        label = next(label for label in self._clip.labels if label.name == item.label)
        for attribute in label.attributes:
            held = shown.attributes.get(attribute.name, attribute.default)
            if (value := key.attributes.get(attribute.name, held)) != held:
                self._set(attribute, value)
        if key.outside:
            self._press("o")
        item.keys[key.frame] = key

    def _take(self, id: str) -> None:
        """Scroll the sidebar until the track's item is in view."""
        hand, (top, bottom) = self._hand, self._list[:, 1]
        self._item = f"#cvat-objects-sidebar-state-item-{self._number[id]}"
        while (
            not top <= (corner := hand.corners(self._item)[0] + 4)[1] < bottom - _ROOM_FOR_AN_ITEM
        ):
            hand.scroll(self._list[0] + 4, corner[1] - (2 * top + bottom) / 3)
        self._place = corner
        hand.move(self._counter)  # an item is chosen only when the pointer enters it

    def _toggle_hidden(self, id: str) -> None:
        self._take(id)
        self._press("h")

    def _press(self, chord: str) -> None:
        """With the pointer on the item of the track in hand."""
        self._hand.move(self._place)
        self._hand.press(chord)

    def _choose(self, menu: str, option: str) -> None:
        self._hand.click(self._hand.find(menu))
        self._hand.do("type", text=option)
        self._hand.click(self._hand.find(_OPTION, option))

    def _turn(self, key: Key, angle: float) -> None:
        """The box turns by as much as the pointer does, and a long arm makes that exact."""
        self._hand.move(self._place)
        handle = self._hand.find(".svg_select_points_rot").round()
        centre = self._on_screen(key).mean(axis=0)
        arm = turned(handle - centre, key.angle - angle)
        room = np.where(arm > 0, np.subtract(SCREEN, 1) - centre, centre)
        self._hand.drag(handle, centre + arm * (room / np.maximum(np.abs(arm), 1e-9)).min())

    def _set(self, attribute: Attribute, value: str) -> None:
        hand, details = self._hand, f"{self._item} .ant-collapse-header"
        hand.click(hand.find(details))
        name = hand.find(f"{self._item} .ant-collapse-content .cvat-text", attribute.name)
        if attribute.input_type == "checkbox":
            hand.click(name)
        else:
            hand.click((self._list[:, 0] @ (0.2, 0.8), name[1]))
            if attribute.input_type == "select":
                hand.click(hand.find(_OPTION, value))
            else:
                hand.press("ctrl+a")
                hand.do("type", text=value)
        hand.click(hand.find(details))

    def _middle(self, track: Track, frame: int) -> Floats:
        key = track.key_at(int(np.searchsorted(track.frames, frame)))
        return np.asarray(self._on_screen(key).mean(axis=0))

    def _on_screen(self, key: Key) -> Floats:
        """Two corners of the box before it is turned, in whole pixels."""
        low, high = self._picture
        first, last = low + np.reshape(key.box, (2, 2)) * (high - low) / self._clip.size
        first = np.clip(first, low, high - _SMALLEST_SIDE)
        return np.round([first, np.clip(last, first + _SMALLEST_SIDE, high)])
