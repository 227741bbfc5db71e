"""A go-between that records all that `push` sends to the server, and can drop the line."""

from http.server import BaseHTTPRequestHandler

import httpx

from tests.servers.label_studio.server import PATIENCE
from tests.support.loopback import serving


def relay(server, sent, drop=None, in_background=False):
    """Appends (method, path, headers, body) to `sent`.

    `drop` is (a part of a path, "request" or "answer"): what is lost of that POST.
    `in_background` has the server import as other editions do.
    """

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            sent.append((self.command, self.path, str(self.headers), body))
            lost = drop[1] if drop and self.command == "POST" and drop[0] in self.path else None
            if lost == "request":
                return
            headers = dict(self.headers)
            if in_background and "/import?" in self.path:
                headers["X-Test-Edition"] = "Enterprise"
            answer = httpx.request(
                self.command,
                server.url + self.path,
                headers=headers,
                content=body,
                timeout=PATIENCE,
                trust_env=False,
            )
            if lost == "answer":
                return
            self.send_response_only(answer.status_code)
            self.send_header("Content-Type", answer.headers["Content-Type"])
            self.end_headers()
            self.wfile.write(answer.content)

        do_POST = do_PATCH = do_GET  # noqa: N815

    return serving(Handler)
