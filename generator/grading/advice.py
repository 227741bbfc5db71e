"""What a trainee is told of a kind of mistake. A condition's own kinds are in its file.

`{it}` is "the car" or "an object", `{flag}` an attribute's name and `{check}` a check's. Nothing
else is filled in, so no figure can slip through. Keys and buttons are the defaults of CVAT 2 and
Label Studio 1.23.
"""

from typing import NamedTuple


class Advice(NamedTuple):
    kind: str
    what: str
    cvat: str
    """The gesture that mends it."""
    label_studio: str | None = None
    """None if it is the same, or cannot happen there."""


END_IN_CVAT = "point at the box and press O on the first frame without it"
END_IN_LABEL_STUDIO = (
    "select the box on the last frame with it, and press Toggle Keypoint, then Toggle Interpolation"
)
MERGE = "press M, click a box of each piece, and press M again"
SPLIT = "press Alt+M and click the box"

NO_TRACK = Advice(
    "no_track",
    "There is no track on {it}.",
    "Choose Draw new rectangle, press Track, and draw a box on the first frame that shows it. "
    "Then drag the box along on later frames.",
    "Click the label, and draw a box on the first frame that shows it. Then drag the box along "
    "on later frames.",
)
WRONG_LABEL = Advice(
    "wrong_label",
    "A track has the wrong label.",
    "Look at the object again, and choose its label in the track's row of the Objects list.",
    "Look at the object again, select its region, and click the right label.",
)
EXTRA_TRACK = Advice(
    "extra_track",
    "A track doubles another, or follows something that is not to be tracked.",
    "Point at its box and press Del.",
    "Select its region and press Backspace.",
)
IN_PIECES = Advice(
    "in_pieces",
    "Several tracks follow {it} in turn, where one should.",
    f"Join them: {MERGE}.",
    "Delete the later region with Backspace, and drag the earlier one's box on in its place.",
)
JOINED = Advice(
    "joined",
    "One track runs over two different objects.",
    f"Cut it where it passes from one to the other: {SPLIT}.",
    f"End it with the first object: {END_IN_LABEL_STUDIO}. Remove its later keyframes, and "
    "draw a new region for the second.",
)
SWAPPED = Advice(
    "swapped",
    "A track changes from one object to another.",
    f"On the frame where it changes, cut each track concerned: {SPLIT}. Then join the pieces "
    f"that belong together: {MERGE}.",
    "From where it changes, drag the box back to its own object on each keyframe.",
)
BOX_BEFORE = Advice(
    "box_before",
    "There is a box before {it} appears.",
    f"On the first frame that shows it, {SPLIT}. Then delete the earlier piece with Del.",
    "Put a keyframe on the first frame that shows it, and remove the earlier ones with Toggle "
    "Keypoint.",
)
BOX_AFTER = Advice(
    "box_after",
    "The box goes on after {it} left.",
    f"Follow it out, then {END_IN_CVAT}. Remove any later keyframe with K.",
    f"Follow it out, then {END_IN_LABEL_STUDIO}. Remove any later keyframe.",
)
BOX_WHILE_AWAY = Advice(
    "box_while_away",
    "The box goes on while nothing of {it} shows.",
    f"Each time it vanishes, {END_IN_CVAT}. Where it returns, draw a new track and join "
    f"the two: {MERGE}.",
    f"Each time it vanishes, {END_IN_LABEL_STUDIO}. Press both again where it returns.",
)
UNBOXED = Advice(
    "unboxed",
    "There are frames that show {it} and have no box on it.",
    "If the track was set outside there, remove that keyframe with its star in the Objects "
    f"list. Otherwise draw a track over those frames and join the two: {MERGE}.",
    "Select the region, and on those frames press Toggle Keypoint. If the box is still hidden "
    "after it, press Toggle Interpolation.",
)
DRIFTS = Advice(
    "drifts",
    "The box fits {it} on its keyframes, but slips off it elsewhere.",
    "Step through the clip with D and F. Wherever the box slips, drag it back, which adds a "
    "keyframe.",
    "Step through the clip. Wherever the box slips, drag it back, which adds a keyframe.",
)
LOOSE = Advice(
    "loose",
    "On some keyframes the box does not fit {it}.",
    "Go from keyframe to keyframe with E and R, and drag the box and its corners until every "
    "edge touches the object.",
    "Go from keyframe to keyframe with Ctrl+Alt+Left and Ctrl+Alt+Right, and drag the box and "
    "its corners until every edge touches the object.",
)
