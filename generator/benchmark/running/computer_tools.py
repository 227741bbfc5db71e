"""How a model is given the protocol's actions: as its native computer tool, or as a plain one."""

from typing import Any

from inspect_ai.model import Model
from inspect_ai.tool import ToolCall, ToolDef, ToolInfo, ToolParams, computer

from generator.benchmark.browsing.protocol import ACTIONS_PER_STEP

PLAIN = "plain"
_ZOOMLESS = ("computer_20241022", "computer_20250124")
_PIXELS = {"type": "array", "items": {"type": "integer"}}
_ACTION = {
    "action": {
        "type": "string",
        "enum": [
            *("left_click", "double_click", "triple_click", "right_click", "mouse_move"),
            *("left_click_drag", "left_mouse_down", "left_mouse_up", "scroll"),
            *("key", "type", "wait", "screenshot", "zoom"),
        ],
    },
    "coordinate": _PIXELS | {"description": "[x, y] to click at, move to, drag to or scroll at."},
    "start_coordinate": _PIXELS | {"description": "[x, y] at which a drag begins."},
    "text": {
        "type": "string",
        "description": "For type, the text. For key, one key or chord, such as Enter or ctrl+s. "
        "For the mouse, keys to hold meanwhile, such as shift.",
    },
    "repeat": {"type": "integer", "description": "How often key presses it, up to 100."},
    "scroll_direction": {"type": "string", "enum": ["up", "down", "left", "right"]},
    "scroll_amount": {"type": "integer", "description": "Notches of the wheel."},
    "duration": {"type": "number", "description": "Seconds to wait, up to 30."},
    "region": _PIXELS | {"description": "[left, top, right, bottom] for zoom to enlarge."},
}


def computer_tool(model: Model) -> tuple[str, ToolInfo]:
    """The kind that results record, and the tool.

    Of the native tools, only Anthropic's newer ones meet the protocol. The others cannot zoom.
    OpenAI's also keeps every screenshot, and Google's cannot name every pixel.
    """
    # A provider swaps in its native tool for one with the name and parameters of Inspect's own.
    own = ToolDef(computer())
    native = ToolInfo(name=own.name, description=own.description, parameters=own.parameters)
    declare = getattr(model.api, "computer_use_tool_param", None)
    if declare and (declared := declare(native)) and declared["type"] not in _ZOOMLESS:
        return declared["type"], native
    action = {"type": "object", "properties": _ACTION, "required": ["action"]}
    actions = {"type": "array", "items": action, "description": "They are taken in turn."}
    return PLAIN, ToolInfo(
        name="browser",
        description=f"Take one step of up to {ACTIONS_PER_STEP} actions, and get a picture.",
        parameters=ToolParams.model_validate(
            {"properties": {"actions": actions}, "required": ["actions"]}
        ),
    )


def actions_of(call: ToolCall) -> list[Any]:
    """A native call is one action, and a plain one is a list of them."""
    actions = call.arguments.get("actions")
    return actions if isinstance(actions, list) else [call.arguments]


def ends_step(call: ToolCall) -> bool:
    return "actions" in call.arguments or call.arguments.get("action") in ("screenshot", "zoom")
