"""A task's instruction: its story, and then what its conditions say of themselves."""

from generator.grading.conditions.base import Rule
from generator.grading.reference import SLIVER
from generator.grading.task import Task
from generator.grading.wording import Wording

_ANY_STORY = "Annotate every object that has one of the offered labels."


def instruction(story: str, task: Task, words: Wording) -> str:
    """The task's own conditions are listed. The rules that all tasks share follow as prose."""
    story, own, shared = story.strip() or _ANY_STORY, list[str](), [words.what_a_box_covers]
    for condition in sorted(task.conditions(), key=lambda each: getattr(each, "in_every_check", 0)):
        (shared if isinstance(condition, Rule) else own).extend(condition.sentences(words))
    if task.rejects_pasted and not words.limits.on("most_keys"):
        shared.append("Keyframes on over half of the frames score 0.")
    listed = [f"- {sentence}" for sentence in dict.fromkeys(own) if sentence not in shared]

    closing = [
        f"IoU counts a missing or surplus box as 0, and skips objects under {SLIVER:.0%} visible."
    ]
    if words.tool == "cvat" and not words.reference.start.tracks and "Shape" not in story:
        closing.append('Draw with "Track", not "Shape".')
    if words.either("Save", "Submit") not in story:
        closing.append(words.either("Save your work.", "Press Submit."))
    paragraphs = ["\n".join(["What counts:", *listed]), " ".join(dict.fromkeys(shared))]
    return "\n\n".join([story, *paragraphs, " ".join(closing)])
