"""Each kind of mistake in words, with the gesture that mends it in each tool.

These are all that a trainee reads. `{it}` is "the car" or "an object", `{flag}` an attribute's
name and `{check}` a check's, and nothing else is filled in, so no figure can slip through.
Keys and buttons are the defaults of CVAT 2 and Label Studio 1.23.
"""

from enum import Enum
from typing import NamedTuple


class Phrase(NamedTuple):
    what: str
    cvat: str
    label_studio: str | None = None
    """None if it is the same, or cannot happen there."""


_END_IN_CVAT = "point at the box and press O on the first frame without it"
_END_IN_LABEL_STUDIO = (
    "select the box on the last frame with it, and press Toggle Keypoint, then Toggle Interpolation"
)
_MERGE = "press M, click a box of each piece, and press M again"
_SPLIT = "press Alt+M and click the box"


class Kind(Enum):
    NO_TRACK = Phrase(
        "There is no track on {it}.",
        "Choose Draw new rectangle, press Track, and draw a box on the first frame that shows it. "
        "Then drag the box along on later frames.",
        "Click the label, and draw a box on the first frame that shows it. Then drag the box along "
        "on later frames.",
    )
    SHAPES = Phrase(
        "Boxes were drawn as shapes, which last for one frame only.",
        "Delete them with Del. Choose Draw new rectangle again, and press Track, not Shape.",
    )
    WRONG_LABEL = Phrase(
        "A track has the wrong label.",
        "Look at the object again, and choose its label in the track's row of the Objects list.",
        "Look at the object again, select its region, and click the right label.",
    )
    EXTRA_TRACK = Phrase(
        "A track doubles another, or follows something that is not to be tracked.",
        "Point at its box and press Del.",
        "Select its region and press Backspace.",
    )
    IN_PIECES = Phrase(
        "Several tracks follow {it} in turn, where one should.",
        f"Join them: {_MERGE}.",
        "Delete the later region with Backspace, and drag the earlier one's box on in its place.",
    )
    JOINED = Phrase(
        "One track runs over two different objects.",
        f"Cut it where it passes from one to the other: {_SPLIT}.",
        f"End it with the first object: {_END_IN_LABEL_STUDIO}. Remove its later keyframes, and "
        "draw a new region for the second.",
    )
    SWAPPED = Phrase(
        "A track changes from one object to another.",
        f"On the frame where it changes, cut each track concerned: {_SPLIT}. Then join the pieces "
        f"that belong together: {_MERGE}.",
        "From where it changes, drag the box back to its own object on each keyframe.",
    )
    BOX_BEFORE = Phrase(
        "There is a box before {it} appears.",
        f"On the first frame that shows it, {_SPLIT}. Then delete the earlier piece with Del.",
        "Put a keyframe on the first frame that shows it, and remove the earlier ones with Toggle "
        "Keypoint.",
    )
    BOX_AFTER = Phrase(
        "The box goes on after {it} left.",
        f"Follow it out, then {_END_IN_CVAT}. Remove any later keyframe with K.",
        f"Follow it out, then {_END_IN_LABEL_STUDIO}. Remove any later keyframe.",
    )
    BOX_WHILE_AWAY = Phrase(
        "The box goes on while nothing of {it} shows.",
        f"Each time it vanishes, {_END_IN_CVAT}. Where it returns, draw a new track and join "
        f"the two: {_MERGE}.",
        f"Each time it vanishes, {_END_IN_LABEL_STUDIO}. Press both again where it returns.",
    )
    UNBOXED = Phrase(
        "There are frames that show {it} and have no box on it.",
        "If the track was set outside there, remove that keyframe with its star in the Objects "
        f"list. Otherwise draw a track over those frames and join the two: {_MERGE}.",
        "Select the region, and on those frames press Toggle Keypoint. If the box is still hidden "
        "after it, press Toggle Interpolation.",
    )
    BEGINNING = Phrase(
        "The track does not begin where {it} first shows.",
        "Step with D and F to the first frame with any part of it. Cut off what lies before with "
        "Alt+M and Del, or draw what is missing as a new track and join the two with M.",
        "Step to the first frame with any part of it, and make that the region's first keyframe "
        "with Toggle Keypoint.",
    )
    ENDING = Phrase(
        "The track does not end where {it} leaves.",
        "Remove the outside keyframe with its star in the Objects list. Step with D and F, then "
        f"{_END_IN_CVAT}.",
        f"Remove the keyframe that ends it. Step frame by frame, then {_END_IN_LABEL_STUDIO}.",
    )
    PARTING = Phrase(
        "The track is cut, but not between the one object and the other.",
        f"Join the pieces again with M. Then go to a frame between the two objects, {_SPLIT}.",
        "Move the keyframe that ends the first region, and the one that begins the second, to "
        "between the two objects.",
    )
    HIDING = Phrase(
        "The track of {it} does not stop and resume where it is wholly hidden and shows again.",
        f"Step with D and F, then {_END_IN_CVAT}. On the first frame with it again, draw a new "
        f"track and join the two: {_MERGE}.",
        f"Step frame by frame, then {_END_IN_LABEL_STUDIO}. Press both again on the first frame "
        "with it.",
    )
    DRIFTS = Phrase(
        "The box fits {it} on its keyframes, but slips off it elsewhere.",
        "Step through the clip with D and F. Wherever the box slips, drag it back, which adds a "
        "keyframe.",
        "Step through the clip. Wherever the box slips, drag it back, which adds a keyframe.",
    )
    LOOSE = Phrase(
        "On some keyframes the box does not fit {it}.",
        "Go from keyframe to keyframe with E and R, and drag the box and its corners until every "
        "edge touches the object.",
        "Go from keyframe to keyframe with Ctrl+Alt+Left and Ctrl+Alt+Right, and drag the box and "
        "its corners until every edge touches the object.",
    )
    SIZE = Phrase(
        "The box does not keep to the size of {it}.",
        "Wherever the two differ, drag the box's corners to fit, which adds a keyframe.",
    )
    ANGLE = Phrase(
        "The box does not turn as {it} does.",
        "Point at the box and drag the round handle above it, on several frames of each turn.",
        "Select the box and drag the handle above it, on several frames of each turn.",
    )
    TILTED = Phrase(
        "The box of {it} is rotated, and should be upright.",
        "On each keyframe, drag the round handle above the box until it stands straight.",
        "On each keyframe, select the box and drag the handle above it until it stands straight.",
    )
    CROPPED = Phrase(
        "Boxes go round only the part that shows.",
        "Where something covers the object, drag the box's edges out over the hidden part too.",
    )
    KEYFRAME_MISSING = Phrase(
        "A keyframe is missing at a moment that the instruction asks for.",
        "Step to each such moment with D and F, and fit the box there. If it fits already, point "
        "at it and press K.",
        "Step to each such moment, and fit the box there. If it fits already, select it and press "
        "Toggle Keypoint.",
    )
    FEW_KEYFRAMES = Phrase(
        "The track has fewer keyframes than the instruction asks for.",
        "Add one where the motion changes: drag the box, or point at it and press K.",
        "Add one where the motion changes: drag the box, or select it and press Toggle Keypoint.",
    )
    MANY_KEYFRAMES = Phrase(
        "The track has too many keyframes.",
        "Go through them with E and R, and press K on each where the motion does not change.",
        "Go through them with Ctrl+Alt+Right, and press Toggle Keypoint on each where the motion "
        "does not change.",
    )
    NO_KEYFRAMES = Phrase(
        "The export does not say which boxes are keyframes.",
        'Export the task as "CVAT for video".',
        "Export the project as JSON.",
    )
    CUT = Phrase(
        "The keyframes do not hold the box on both sides of a cut.",
        "Find each cut with D and F. Fit the box on the last frame before it, pressing K if it "
        "fits already, and again on the first frame after it.",
        "Fit the box on the last frame before each cut, pressing Toggle Keypoint if it fits "
        "already, and again on the first frame after it.",
    )
    OCCLUDED = Phrase(
        "The occluded flag is not set on just the frames where a part of {it} is covered.",
        "Point at the box and press Q on the first such frame, and again on the first clear one. "
        "The flag lasts only to the next keyframe, so check those between with R.",
    )
    ATTRIBUTE = Phrase(
        "The attribute '{flag}' does not change on the frames where the picture does.",
        "Open Details in the track's row of the Objects list, and set it on each frame where it "
        "changes. Then go through the keyframes with R, as each can hold a value of its own.",
    )
    MOVED = Phrase(
        "Boxes that were right have been moved, added or removed.",
        "Undo with Ctrl+Z, or begin again, and change only what the instruction names.",
    )
    OTHERS_CHANGED = Phrase(
        "A track that needed no change was altered or deleted.",
        "Undo with Ctrl+Z, or begin again. Pressing L on a track locks it against slips.",
        "Undo with Ctrl+Z, or begin again, and leave the other regions as they are.",
    )
    NOT_IN_UI = Phrase(
        "The work does not show as made by hand in the tool.",
        "Edit in the job's page and save with Ctrl+S, without an import, a token or an AI tool.",
        "Edit in the task's page and press Submit, without an import or the API.",
    )
    OTHER = Phrase(
        "The check '{check}' does not hold.",
        "Read the instruction again, and play the clip with your tracks from first frame to last.",
    )
