"""Annotation files of CVAT, Label Studio and MOT. Those tools' conventions live only here."""

from generator.formats.cvat_writer import cvat_labels, cvat_xml
from generator.formats.label_studio_writer import label_studio_config, label_studio_json
from generator.formats.mot_writer import mot_text

__all__ = ["cvat_labels", "cvat_xml", "label_studio_config", "label_studio_json", "mot_text"]
