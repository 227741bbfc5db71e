"""Which annotation tool is meant, and where it is."""

import os

from generator.base.errors import InputError
from generator.servers import cvat_api, label_studio_api
from generator.servers.cvat import Cvat
from generator.servers.label_studio import LabelStudio
from generator.servers.server import Server

TOOLS: dict[str, type[Server]] = {tool.tool: tool for tool in (Cvat, LabelStudio)}
LOGINS = (
    f"{cvat_api.TOKEN_VARIABLE}, or {cvat_api.USER_VARIABLE} and {cvat_api.PASSWORD_VARIABLE}, "
    f"for CVAT; {label_studio_api.TOKEN_VARIABLE} for Label Studio"
)


def tool_at(url: str) -> type[Server]:
    """The one whose login is in the environment. If both are, the server is asked."""
    if url in label_studio_api.PRIVATE_TOKENS:
        return LabelStudio
    known = [tool for tool in TOOLS.values() if any(map(os.getenv, tool.login_variables))]
    if not known:
        raise InputError(f"no login is set: {LOGINS}")
    if len(known) == 1:
        return known[0]
    return Cvat if Cvat.is_at(url) else LabelStudio


def url_in_environment() -> str:
    variables = [tool.url_variable for tool in TOOLS.values()]
    urls = {url for name in variables if (url := os.environ.get(name))}
    if len(urls) != 1:
        raise InputError(f"name the server with --url, or in just one of {' and '.join(variables)}")
    return urls.pop()
