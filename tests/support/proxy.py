"""The example's proxy on a real nginx, with nothing changed but its ports."""

import os
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

from tests.support.command_line import ROOT

CONFIGURATION = ROOT / "examples/proxy/nginx.conf"


@contextmanager
def proxies(upstream, folder):
    """The addresses of the doors for CVAT and for Label Studio. Both lead to `upstream`."""
    with ExitStack() as stack:
        sockets = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(2)]
        ports = [each.getsockname()[1] for each in sockets]
    text = CONFIGURATION.read_text()
    target = urlsplit(upstream).port
    for old, new in zip((8080, 8081, 9080, 9081), (target, target, *ports), strict=True):
        assert text.count(f"127.0.0.1:{old};") == 1
        text = text.replace(f"127.0.0.1:{old};", f"127.0.0.1:{new};")
    (folder / "nginx.conf").write_text(text)
    # Under root, its workers would become a user who cannot write to the folder.
    settings = "daemon off;" + (" user root;" if os.geteuid() == 0 else "")
    command = [
        "nginx",
        "-p",
        folder,
        "-e",
        "error.log",
        "-c",
        folder / "nginx.conf",
        "-g",
        settings,
    ]
    with subprocess.Popen(command) as process:
        try:
            while not (folder / "nginx.pid").exists():
                assert process.poll() is None, (folder / "error.log").read_text()
                time.sleep(0.02)
            yield {
                "cvat": f"http://127.0.0.1:{ports[0]}",
                "label_studio": f"http://127.0.0.1:{ports[1]}",
            }
        finally:
            process.terminate()
