"""The data: tracks, gold, edits, keyframes, corruptions and detections."""
