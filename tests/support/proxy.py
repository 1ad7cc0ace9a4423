"""A proxy in front of one of the tests' own servers, which can drop its connections."""

import socket
import socketserver
import threading
from contextlib import suppress

from servers import HOST


class Proxy(socketserver.ThreadingTCPServer):
    """With `cut_after`, a connection ends once the server has sent so many bytes on it."""

    daemon_threads = True

    def __init__(self, port):
        super().__init__((HOST, 0), _Relay)
        self.behind, self.port = port, self.server_address[1]
        self.cut_after, self.cut_once, self.cuts = None, False, 0
        self.asked = bytearray()
        """All that clients have sent."""
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def __exit__(self, *details):
        self.shutdown()
        super().__exit__(*details)


class _Relay(socketserver.BaseRequestHandler):
    def handle(self):
        proxy, sent = self.server, 0
        with socket.create_connection((HOST, proxy.behind)) as server, suppress(OSError):
            threading.Thread(target=self._forward, args=(server,), daemon=True).start()
            while data := server.recv(4096):
                if proxy.cut_after is not None and sent + len(data) > proxy.cut_after:
                    last = data[: max(proxy.cut_after - sent, 0)]
                    proxy.cuts += 1
                    proxy.cut_after = None if proxy.cut_once else proxy.cut_after
                    self.request.sendall(last)
                    break
                self.request.sendall(data)
                sent += len(data)
            server.shutdown(socket.SHUT_RDWR)

    def _forward(self, server):
        with suppress(OSError):
            while data := self.request.recv(65536):
                self.server.asked += data
                server.sendall(data)
            server.shutdown(socket.SHUT_WR)
