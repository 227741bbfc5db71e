"""Walk through a CVAT export with expat, which is far quicker than building an element per box."""

from collections.abc import Callable
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from generator.base.text import decoded
from generator.formats.neighbours import EXPORT_FOR_VIDEO
from generator.formats.reading import MAX_XML_DEPTH, Request

Fields = dict[str, str]
"""The XML attributes of one element."""
_NONE: Fields = {}  # shared by all boxes that hold no <attribute>


def walk(
    data: bytes,
    request: Request,
    on_meta: Callable[[Element], None],
    on_track: Callable[[Fields, list[Fields], list[Fields]], None],
) -> None:
    """`on_track` gets each `<track>`, its `<box>`es, and the `<attribute>`s within each box."""
    parser = expat.ParserCreate()
    depth, name, in_box = 0, "", False
    text: list[str] = []
    track: Fields = {}
    boxes: list[Fields] = []
    attributes: list[Fields] = []
    meta: TreeBuilder | None = None

    def start(tag: str, fields: Fields) -> None:
        nonlocal depth, name, in_box, text, track, boxes, attributes, meta
        depth += 1
        if depth > MAX_XML_DEPTH:
            raise request.error(f"nested deeper than the limit of {MAX_XML_DEPTH} elements")
        if meta:
            meta.start(tag, fields)
        elif depth == 3:
            if in_box := tag == "box":
                boxes.append(fields)
                attributes.append(_NONE)
        elif depth == 4:
            name, text = fields.get("name", ""), []
            parser.CharacterDataHandler = text.append
        elif depth == 2 and tag == "meta":
            meta = TreeBuilder()
            meta.start(tag, fields)
            parser.CharacterDataHandler = meta.data
        elif depth == 2 and tag == "image":
            cause = 'this is "CVAT for images", which holds no tracks'
            raise request.error(f"{cause}; {EXPORT_FOR_VIDEO}")
        elif depth == 2:
            track, boxes, attributes = fields, [], []
        elif depth == 1 and tag != "annotations":
            cause = f"the root element is <{tag:.40}>, not <annotations>"
            raise request.error(f"{cause}; {EXPORT_FOR_VIDEO}")

    def end(tag: str) -> None:
        nonlocal depth, meta
        depth -= 1
        if meta:
            element = meta.end(tag)
            if depth == 1:
                meta = parser.CharacterDataHandler = None
                on_meta(element)
        elif depth == 3:
            parser.CharacterDataHandler = None
            if in_box and tag == "attribute":
                attributes[-1] = own = attributes[-1] or {}
                own[name] = "".join(text)
        elif depth == 1 and tag == "track":
            on_track(track, boxes, attributes)

    def refuse_doctype(*_: object) -> None:
        """Only a DOCTYPE can declare entities, which is how a small file can fill the memory."""
        raise request.error("XML with a DOCTYPE or entities is refused; CVAT writes none")

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.StartDoctypeDeclHandler = refuse_doctype
    # PowerShell saves text as UTF-16 and leaves its declaration, which names UTF-8, as it is.
    source = decoded(data, request.name) if b"\0" in data[:8] else data
    try:
        parser.Parse(source.lstrip(), True)
    except (expat.ExpatError, ValueError, LookupError) as error:
        decoded(data, request.name)  # if that is the cause, this says so
        raise request.error(f"not valid XML ({error}); export the file again") from None
