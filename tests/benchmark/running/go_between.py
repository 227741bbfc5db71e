"""A server in front of Label Studio, which can fail in its place."""

from http.server import BaseHTTPRequestHandler

import httpx

from tests.support.loopback import serving

LOCKED = 500, b'{"detail": "database is locked"}'
BROKEN = 502, b'{"detail": "no upstream"}'
_OWN = ("content-length", "content-encoding", "transfer-encoding", "connection")


def go_between(url, interfere):
    """`interfere(method, path)` gives a status and a body, or None to let the request through."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            if instead := interfere(self.command, self.path):
                answer = httpx.Response(instead[0], content=instead[1])
            else:
                options = {"headers": dict(self.headers), "timeout": 90, "trust_env": False}
                answer = httpx.request(self.command, url + self.path, content=body, **options)
            self.send_response_only(answer.status_code)
            for name, value in answer.headers.multi_items():
                if name not in _OWN:
                    self.send_header(name, value)
            self.send_header("Content-Length", len(answer.content))
            self.end_headers()
            self.wfile.write(answer.content)

        do_POST = do_PATCH = do_DELETE = do_GET  # noqa: N815

    return serving(Handler)


def failing_to_save(*answers):
    """Gives these answers to the first submissions."""
    left = list(answers)
    return lambda method, path: method == "POST" and "/annotations" in path and left and left.pop(0)
