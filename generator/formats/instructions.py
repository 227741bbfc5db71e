"""An instruction as HTML."""

import html
import re


def instruction_html(instruction: str) -> str:
    """Paragraphs, list items and `code` keep their shape. All else is text, and wraps freely."""
    text = re.sub(r"`([^`\n]+)`", r"<code>\1</code>", html.escape(instruction.strip(), quote=False))
    text = re.sub(r"\n\s*\n", "<br><br>", text)  # Label Studio puts no space between <p> elements
    return re.sub(r"\n(?= *([-*]|\d+\.) )", "<br>", text).replace("\n", " ")
