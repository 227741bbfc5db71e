"""The user's own video as the backdrop. The stage is its picture, in its own pixels."""

from generator.base.fields import Count
from generator.base.seeds import Streams
from generator.footage.files import RecordingFile
from generator.footage.recording import Recording
from generator.world.art.drawing import Bounds, Part
from generator.world.backgrounds.photo import Pictured


class Video(Pictured):
    file: RecordingFile
    start: Count = 0
    """The video's frame that the clip begins with."""

    @property
    def stage(self) -> tuple[int, int]:  # type: ignore[override]
        return self.file.size

    @property
    def recorded(self) -> tuple[Recording, range]:
        return self.file, range(self.start, self.file.frames)

    def backdrop(self, view: Bounds, streams: Streams) -> list[Part]:
        return []
