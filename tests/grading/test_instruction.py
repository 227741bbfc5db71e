"""What is graded is stated, in the words of the task's tool, and no answer is given away."""

import re

import numpy as np
import pytest

from generator import ActorCondition, Finding, WrongToolError, generate
from generator.grading.conditions.check import CONDITIONS
from generator.grading.instruction import instruction
from generator.grading.task import Task
from generator.grading.wording import Wording
from generator.scene.library import scene_names
from tests.grading.shipped import clip_of
from tests.grading.test_rules import scene
from tests.pages.attempts import GOLD, SETTINGS

IN_LABEL_STUDIO = {"task.tool": "label_studio"}
OF_CVAT = r"\bTrack\b|Shape|(?i:\boutside\b|\bsplit|\bmerge|\bsave|details|\bctrl|\balt\b)"


def said(key, keys):
    task = Task(checks=[{"name": "only", "weight": 100, key: keys}], actors=["first", "second"])
    reference = task.reference(GOLD, GOLD.annotation(()))
    return instruction("", task, Wording(reference, task.limits(reference), "cvat", range(100)))


@pytest.mark.parametrize("key", CONDITIONS.shipped)
def test_the_sentence_changes_with_every_number_that_is_graded(key):
    keys = (SETTINGS | {"mot": {"mota": 0.9}}).get(key, {})
    for name, field in CONDITIONS.model(key).model_fields.items():
        kind = str(field.annotation) + str(field.metadata)
        is_number = re.search(r"\b(int|float)\b", kind) and name not in ("frames", "start_at_most")
        if is_number and name != "turn_seen_by":  # the clip has no turn
            one, other = (0.41, 0.62) if "float" in kind else (12, 13)
            assert said(key, keys | {name: one}) != said(key, keys | {name: other}), name


@pytest.mark.parametrize("level", ["easy", "standard", "hard"])
@pytest.mark.parametrize("name", scene_names())
def test_a_shipped_instruction_is_short_and_states_the_iou(name, level):
    clip = clip_of(name, level)
    text = clip.scene.instruction
    assert len(text.split()) <= 250 and not clip._instance.warnings
    assert "hidden parts but no shadow" in text and "play the clip" not in text
    reference = clip.scene.task.reference(clip.gold, clip.start)
    for limit in clip.scene.task.limits(reference).on("mean_iou", "min_iou", "lapse"):
        assert re.search(rf"IoU[^.]* {limit.iou or limit.amount:g}\b", text)


@pytest.mark.parametrize("name", sorted(set(scene_names()) - {"pole_seq", "park_seq"}))
def test_label_studio_gets_its_own_words_and_the_same_gold(name):
    clip = generate(name, 1, overrides=IN_LABEL_STUDIO)
    text = clip.scene.instruction
    assert not re.search(OF_CVAT, text) and "Submit" in text and len(text.split()) <= 250
    for ours, theirs in zip(clip.gold.tracks, clip_of(name).gold.tracks, strict=True):
        assert np.array_equal(ours.boxes, theirs.boxes, equal_nan=True)


def test_label_studio_counts_frames_from_one():
    text = generate("drift_seq", overrides=IN_LABEL_STUDIO).scene.instruction
    assert text.count("frames 121 to 151") == 5 and "120" not in text


@pytest.mark.parametrize(("name", "flag"), [("pole_seq", "occluded"), ("park_seq", "moving")])
def test_a_task_that_needs_a_flag_is_refused_for_label_studio(name, flag):
    with pytest.raises(
        WrongToolError, match=f"needs CVAT, since Label Studio has no '{flag}' flag"
    ):
        generate(name, overrides=IN_LABEL_STUDIO)


def test_a_drawn_frame_is_named_only_if_the_story_names_it():
    def told(frame, story):
        checks = [{"name": "key", "weight": 100, "keyframes_at": {"frames": [frame]}}]
        keys = {
            "vars": {"at": {"between": [37, 37]}},
            "instruction": story,
            "keyframes": {"at": [37]},
        }
        return generate(scene({"checks": checks}, **keys)).scene.instruction

    assert "of frame 37" in told(37, "Key it.") and "of frame 37" in told("$at", "Key frame $at.")
    assert "37" not in told("$at", "Key the turn.")
    clip = clip_of("slow_seq", "hard")
    assert f"frame {clip.scene.keyframes.at[0]}" not in clip.scene.instruction


class Wide(ActorCondition):
    def measure(self, pair, attempt):
        return Finding(bool(pair.shown.sum() > 30), None, "", "")

    def sentences(self, words):
        return ["Box it on over 30 frames."]


def test_a_users_condition_may_state_itself():
    clip = generate(scene({"checks": [{"name": "own", "weight": 100, "wide": Wide()}]}))
    assert "\n- Box it on over 30 frames.\n" in clip.scene.instruction
