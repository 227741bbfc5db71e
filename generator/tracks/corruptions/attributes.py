"""Faults in the value of an attribute."""

from generator.base.errors import InputError, suggest
from generator.base.fields import Name
from generator.tracks.corruptions.base import Draft, WindowCorruption
from generator.tracks.editing import pinned
from generator.tracks.gold import Event


class SetAttribute(WindowCorruption):
    """An attribute has `value` from `start` to `end`; by default, the first one offered."""

    name: Name
    value: Name | None = None

    def apply(self, draft: Draft) -> Event:
        start, end = self.window(draft.gold)
        for track in draft.pieces(self.actor):
            choices = draft.gold.offered(track.label)
            if self.name not in choices:
                cause = f"'{track.label}' has no attribute '{self.name}'"
                raise InputError(f"{cause}; {suggest(self.name, choices)}")
            offered = choices[self.name]
            if (value := self.value or offered.default) not in offered.choices:
                raise InputError(f"'{value}' is not offered; {suggest(value, offered.choices)}")
            keys = [
                key._replace(attributes={**key.attributes, self.name: value})
                if start <= key.frame <= end
                else key
                for key in pinned(track, start, end + 1)
            ]
            draft.rekey(track, keys)
        return self.fault([self.actor], start, end)
