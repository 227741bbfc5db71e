"""An instruction keeps its shape in HTML, and in Markdown as a CommonMark parser reads it."""

import html
import re
import textwrap

import pytest
from markdown_it import MarkdownIt

from generator.formats.instructions import instruction_html, instruction_markdown


def rendered(instruction):
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    return parser.render(instruction_markdown(instruction))


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_sentence_stays_one_wherever_it_is_wrapped(end):
    prose = (
        "It drifts in frames 120 to 150. Start on frame 1. Go on (to frame 2) at 3 + 4 px, "
        "which is - roughly - 7. The last frame is: 199. Stop."
    )
    for width in range(24, 100):
        wrapped = end.join(textwrap.wrap(prose, width))
        if wrapped.count(f"{end}- ") < 2:  # two such lines are a list to any reader
            assert instruction_html(wrapped) == prose
            assert rendered(wrapped) == f"<p>{prose}</p>\n"


@pytest.mark.parametrize(
    ("instruction", "items"),
    [
        ("Steps:\n1. Draw.\n2. Save.", ["Draw.", "Save."]),
        ("Steps\n1) Draw\n2) Save", ["Draw", "Save"]),
        ("Steps:\n1. Draw\n1. Save\n1. Export", ["Draw", "Save", "Export"]),
        ("Go on:\n3. Draw.\n4. Save.", ["Draw.", "Save."]),
        ("1. Draw up to frame\n150. Stop.\n2. Save.", ["Draw up to frame 150. Stop.", "Save."]),
        ("1. Draw up to frame\n   2. Stop.\n2. Save.", ["Draw up to frame 2. Stop.", "Save."]),
        (
            "Track\n- the car\n- the bus, to frame\n  9. Stop",
            ["the car", "the bus, to frame 9. Stop"],
        ),
        ("Track:\n* the car", ["the car"]),
    ],
)
def test_a_list_stays_a_list(instruction, items):
    assert re.findall("<li>(.*)</li>", rendered(instruction)) == items
    lines = instruction_html(instruction).split("<br>")[-len(items) :]
    assert [line.split(" ", 1)[1] for line in lines] == items


def test_paragraphs_and_code_keep_their_shape():
    instruction = "Use `fire\nengine` or `a_b*`.\n  \nThen save.\n"
    first = "Use <code>fire engine</code> or <code>a_b*</code>."
    assert instruction_html(instruction) == f"{first}<br><br>Then save."
    assert rendered(instruction) == f"<p>{first}</p>\n<p>Then save.</p>\n"


@pytest.mark.parametrize(
    "text",
    ["<img src=x> &amp; a*b*c _d_ ~~e~~ ![f](g) \\* `", "# 3", "> 5", "---", "150.", "```", "+"],
)
def test_markup_stays_text(text):
    assert instruction_html(text) == html.escape(text)
    assert rendered(text) == f"<p>{html.escape(text)}</p>\n"
