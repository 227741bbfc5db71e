"""Annotation files of CVAT, Label Studio and MOT."""

from generator.formats.cvat.writer import cvat_labels, cvat_xml
from generator.formats.label_studio.writer import label_studio_config, label_studio_json
from generator.formats.mot.classes import name_classes
from generator.formats.mot.writer import mot_text
from generator.formats.sources import parse_annotation, read_annotation

__all__ = [
    "cvat_labels",
    "cvat_xml",
    "label_studio_config",
    "label_studio_json",
    "mot_text",
    "name_classes",
    "parse_annotation",
    "read_annotation",
]
