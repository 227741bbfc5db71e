"""A go-between that records what a real CVAT answers, or replays such a recording.

A replay insists on the recorded requests, in their order and with their JSON, so a change to what
is sent needs a new recording.
"""

import json
import lzma
import re
from base64 import b64decode, b64encode
from http.server import BaseHTTPRequestHandler
from pathlib import Path

RECORDINGS = Path(__file__).parent / "recordings"
REMOVED = "removed"
SECRET_FIELD = re.compile(r'("(?:password\d?|key|value)": ?")[^"]+')
_KEPT_HEADERS = re.compile(
    r"(?i)content-type|location|retry-after|set-cookie|upload-.*|x-request-id"
)


class Recorder:
    """`sent` lists the requests. `interfere(method, path)` may answer in the server's place.

    It gives (status, headers) to do so, "drop" to close the line, or None.
    """

    def __init__(self, name, upstream):
        self.path, self.upstream = RECORDINGS / f"{name}.jsonl.xz", upstream
        self.exchanges = [] if upstream else read_recording(self.path)
        self.sent, self.surprises = [], []
        self.interfere = lambda method, path: None

    def save(self):
        lines = "".join(json.dumps(exchange) + "\n" for exchange in self.exchanges)
        self.path.write_bytes(lzma.compress(lines.encode()))

    def handler(self):
        answer = self._answer

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                if reply := answer(self.command, self.path, self.headers, body):
                    status, headers, content = reply
                    self.send_response_only(status)
                    for name, value in [*headers, ("Content-Length", len(content))]:
                        self.send_header(name, value)
                    self.end_headers()
                    self.wfile.write(content)

            do_POST = do_PATCH = do_PUT = do_DELETE = do_HEAD = do_GET  # noqa: N815

        return Handler

    def _answer(self, method, path, headers, body):
        self.sent.append((method, path, str(headers), body))
        if instead := self.interfere(method, path):
            return None if instead == "drop" else (*instead, b"")
        is_json = body and "json" in headers.get("Content-Type", "")
        data = json.loads(_without_secrets(path, body.decode())) if is_json else None
        request = [method, path, data]
        if self.upstream:
            return self._forwarded(request, headers, body)
        expected = self.exchanges[0]["request"] if self.exchanges else "nothing more"
        if request != expected:
            self.surprises.append(f"sent {request}, but the recording has {expected}")
            return 500, [], b""
        reply = self.exchanges.pop(0)
        content = b64decode(reply["bytes"]) if "bytes" in reply else reply["text"].encode()
        return reply["status"], reply["headers"], content

    def _forwarded(self, request, headers, body):
        import urllib3

        method, path, _ = request
        passed = {name: value for name, value in headers.items() if name.lower() != "host"}
        passed |= {name: self.upstream for name in ("Origin", "Referer") if name in passed}
        reply = urllib3.request(
            method, self.upstream + path, body=body, headers=passed, retries=False, timeout=300
        )
        kept = [pair for pair in reply.headers.items() if _KEPT_HEADERS.fullmatch(pair[0])]
        harmless = [
            (name, re.sub("=[^;]+", f"={REMOVED}", value, count=1))
            if name.lower() == "set-cookie"
            else (name, value)
            for name, value in kept
        ]
        content = (
            {"bytes": b64encode(reply.data).decode()}
            if reply.data.startswith(b"PK")
            else {"text": _without_secrets(path, reply.data.decode())}
        )
        self.exchanges.append(
            {"request": request, "status": reply.status, "headers": harmless} | content
        )
        return reply.status, kept, reply.data


def read_recording(path):
    return [json.loads(line) for line in lzma.decompress(path.read_bytes()).splitlines()]


def _without_secrets(path, text):
    return SECRET_FIELD.sub(rf"\1{REMOVED}", text) if "/auth/" in path else text
