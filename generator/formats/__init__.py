"""Annotation files of CVAT, Label Studio and MOT."""
