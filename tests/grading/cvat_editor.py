"""CVAT's rules for editing tracks, written without any of the generator's code."""

from xml.etree import ElementTree

EDGES = ("xtl", "ytl", "xbr", "ybr")


class Job:
    """`objects` are in the order in which the UI numbers them. Each maps frames to keyframes."""

    def __init__(self, start_xml):
        self.root = ElementTree.parse(start_xml).getroot()
        self.frames = int(self.root.findtext("meta/task/size"))
        self.objects = []
        for track in self.root.findall("track"):
            boxes = (box for box in track.findall("box") if box.get("keyframe") == "1")
            keys = {int(box.get("frame")): _keyframe(box) for box in boxes}
            self.objects.append({"label": track.get("label"), "keys": keys})
            self.root.remove(track)

    def state(self, track, frame):
        keys = track["keys"]
        before = max(key for key in keys if key <= frame)
        after = min((key for key in keys if key > frame), default=before)
        share = (frame - before) / (after - before) if after > before else 0
        edges = zip(keys[before]["box"], keys[after]["box"], strict=True)
        return {**keys[before], "box": [a + (b - a) * share for a, b in edges]}

    def drag(self, track, frame, box):
        track["keys"][frame] = {**self.state(track, frame), "box": list(box)}

    def set_outside(self, track, frame):
        track["keys"][frame] = {**self.state(track, frame), "outside": True}

    def split(self, track, frame):
        here = self.state(track, frame)
        head = {key: value for key, value in track["keys"].items() if key < frame}
        tail = {key: value for key, value in track["keys"].items() if key > frame}
        parts = [{**head, frame: {**here, "outside": True}}, {frame: here, **tail}]
        self.objects.remove(track)
        self.objects += [{"label": track["label"], "keys": keys} for keys in parts]
        return self.objects[-2:]

    def merge(self, first, second):
        assert first["label"] == second["label"], "CVAT refuses different labels"
        keys = dict(first["keys"])
        for frame, key in second["keys"].items():
            if frame in keys and not keys[frame]["outside"]:
                assert key["outside"], "CVAT refuses two visible keyframes on one frame"
            else:
                keys[frame] = key
        self.objects = [track for track in self.objects if track not in (first, second)]
        self.objects.append({"label": first["label"], "keys": keys})

    def export(self, path):
        """Every visible frame and every keyframe, numbered afresh and in another order."""
        root = ElementTree.fromstring(ElementTree.tostring(self.root))
        for number, track in enumerate(reversed(self.objects)):
            element = ElementTree.SubElement(root, "track", id=str(number), label=track["label"])
            for frame in range(min(track["keys"]), self.frames):
                state, is_key = self.state(track, frame), frame in track["keys"]
                if is_key or not state["outside"]:
                    flags = {"frame": frame, "keyframe": is_key}
                    flags |= {name: state[name] for name in ("outside", "occluded")}
                    values = {name: str(int(value)) for name, value in flags.items()}
                    values |= {n: f"{v:.2f}" for n, v in zip(EDGES, state["box"], strict=True)}
                    box = ElementTree.SubElement(element, "box", values)
                    for name, text in state["attributes"].items():
                        ElementTree.SubElement(box, "attribute", name=name).text = text
        ElementTree.ElementTree(root).write(path)
        return path


def _keyframe(box):
    return {
        "box": [float(box.get(edge)) for edge in EDGES],
        "outside": box.get("outside") == "1",
        "occluded": box.get("occluded") == "1",
        "attributes": {item.get("name"): item.text for item in box.findall("attribute")},
    }
