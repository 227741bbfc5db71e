"""A clip as a MOTChallenge sequence."""

from collections.abc import Iterable
from pathlib import Path

from generator.base.arrays import Pixels
from generator.base.files import write_file
from generator.clip.instance import Instance
from generator.clip.optional.pictures import jpeg
from generator.formats.mot import sequence as text


def write_mot_sequence(
    instance: Instance, frames: Iterable[Pixels] | None, name: str, folder: Path
) -> None:
    """Write `mot/NAME/` and its sequence map; without `frames`, there is no `img1/`."""
    name = text.sequence_name(name)
    scene, gold, sequence = instance.scene, instance.gold, folder / "mot" / name
    detections = scene.detector.detect(gold, instance.streams)
    write_file(folder / "mot" / "seqmaps" / "MOT17-train.txt", text.seqmap_text([name]))
    write_file(sequence / "seqinfo.ini", text.seqinfo_text(gold, name))
    write_file(sequence / "gt" / "gt.txt", text.gt_text(text.under_rule(gold, scene.mot.rule)))
    write_file(sequence / "det" / "det.txt", text.det_text(detections))
    for number, frame in enumerate(frames or (), 1):
        write_file(sequence / "img1" / f"{number:06}.jpg", jpeg(frame))
