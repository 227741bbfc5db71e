"""Results as sessions leave them, made without a browser."""

import io
import shutil

from PIL import Image

from generator.benchmark.records import EpisodeRecord, RunRecord, Step
from generator.formats.bundle import Bundle
from generator.formats.bundle_ids import id_of


def keep_attempt(bundle, run, *, solved=True, steps=2, said="", **noted):
    id, picture = id_of(Bundle.open(bundle)), io.BytesIO()
    Image.new("RGB", (1366, 768), "gray").save(picture, "JPEG")
    step = Step(said=said, actions=[{"action": "type", "text": said}], told="Steps left: 1.")
    known = {"protocol": 1, "tool": "cvat", "budget": 250, "ending": "finished", "seconds": 10}
    record = EpisodeRecord(**known | noted, trajectory=[Step(), *[step] * steps])
    record.write(run, id, [picture.getvalue()] * (steps + 1))
    shutil.copy(bundle / ("gold/solution.xml" if solved else "task/start.xml"), run / f"{id}.xml")


def begin_run(run, **left_out):
    RunRecord(protocol=1, tool="cvat", agent=run.parent.name, left_out=left_out).write(run)
