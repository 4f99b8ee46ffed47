"""A proxy on loopback for a real S3 server, which can lose the reply to one write, or hold that to one read."""

import http.client
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class LossyProxy(ThreadingHTTPServer):
    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), Relay)
        self.upstream = server.removeprefix("http://")
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.trap = None
        self.held = None
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def lose_commit(self, meanwhile=lambda: None):
        """The next conditional PUT that succeeds gets no reply, and `meanwhile` runs first."""
        self.trap = meanwhile

    def hold_read(self, suffix, meanwhile):
        """The reply to the next GET of a key with this end waits for `meanwhile`."""
        self.held = suffix, meanwhile


class Relay(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def relay(self):
        upstream = http.client.HTTPConnection(self.server.upstream)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        upstream.request(self.command, self.path, body or None, {k: v for k, v in self.headers.items() if k != "Expect"})
        reply = upstream.getresponse()
        content = reply.read()
        is_commit = self.command == "PUT" and ("If-None-Match" in self.headers or "If-Match" in self.headers)
        if is_commit and reply.status == 200 and self.server.trap:
            meanwhile, self.server.trap = self.server.trap, None
            meanwhile()
            self.close_connection = True
            return
        if self.command == "GET" and self.server.held and self.path.endswith(self.server.held[0]):
            (_, meanwhile), self.server.held = self.server.held, None
            meanwhile()
        self.send_response_only(reply.status)
        for name, value in reply.getheaders():
            if name.lower() != "transfer-encoding":
                self.send_header(name, value)
        if not reply.getheader("Content-Length"):
            self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_HEAD = do_PUT = do_POST = do_DELETE = relay

    def log_message(self, *_):
        pass
