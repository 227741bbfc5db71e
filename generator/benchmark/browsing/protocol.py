"""What every agent is given and allowed, so that scores compare. See docs/reference/protocol.md.

A change to anything here, to the actions or to how an editor is set up needs a new `VERSION`.
"""

from generator.formats.bundle import Bundle

VERSION = 1
SCREEN = 1366, 768
"""Inspect declares this size to the native computer tools, and no provider scales it down."""
ACTIONS_PER_STEP = 50
PICTURES_KEPT = 8
"""A model keeps at least this many. They go in batches of as many, which spares its cache."""
JPEG_QUALITY = 92
SMALLEST_BUDGET = 250

_PROMPT = """\
You are annotating a video in {title}, which is open in a browser. The screen is {width}×{height} \
pixels, and positions count from its top-left corner.

You work in steps, and have {budget} of them. A step is up to {actions} actions of the mouse and \
keyboard, after which you get one picture: the screen, or a part of it enlarged if the step ends \
with `zoom`. Positions always refer to the whole screen. Only your latest {kept} pictures are sure \
to stay in view, so write down what you will need later.

{tool_notes}

Only {kept_work} work is graded, also if your steps run out. When you have finished, say so \
without taking an action.

The task:

{instruction}"""

_TOOLS = {
    "cvat": {
        "title": "CVAT",
        "kept_work": "saved",
        "tool_notes": """\
To go to a frame, click the frame number, type another and press Enter; D and F move by one frame. \
A rectangle is drawn with two clicks on opposite corners, which must both be on the canvas. A box \
is moved and resized by dragging, once the pointer has rested on it. Outside, occluded and an \
attribute's value last only until the track's next keyframe. Ctrl+S saves.""",
    },
    "label_studio": {
        "title": "Label Studio",
        "kept_work": "submitted",
        "tool_notes": """\
To go to a frame, click the frame counter, type a number and press Enter; Alt+Left and Alt+Right \
move by one frame, and only they reach the last one. To draw a box, choose its label and drag \
where no other box is. Moving or resizing a selected box makes a keyframe. The two leftmost of the \
playback buttons toggle its keyframe, and whether it goes on after that keyframe. Press Submit, \
and after later changes Update.""",
    },
}


def budget(bundle: Bundle) -> int:
    """The steps that an agent may take: enough for the measured work at one action a step.

    It doubles from the smallest, so that it does not tell how much there is to find.
    """
    if (effort := bundle.manifest.get("effort")) is None:  # the first release did not measure it
        keys = sum(len(track.keys or ()) for track in bundle.solution.tracks)
        effort = {"looks": keys, "edits": keys}
    needed, steps = 100 + effort["looks"] + 12 * effort["edits"], SMALLEST_BUDGET
    task = bundle.manifest.get("scene", {}).get("task") or {}
    while steps < max(needed, task.get("least_steps", 0)):
        steps *= 2
    return steps


def prompt(tool: str, instruction: str, steps: int) -> str:
    return _PROMPT.format(
        **_TOOLS[tool],
        width=SCREEN[0],
        height=SCREEN[1],
        budget=steps,
        actions=ACTIONS_PER_STEP,
        kept=PICTURES_KEPT,
        instruction=instruction.strip(),
    )
