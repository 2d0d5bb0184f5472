#!/usr/bin/env python3
"""Plays the part of a full HD page, and measures how many frames the server sends and how soon it pauses.

Usage: bench/frames.py [path of gliderlab]. The exit status is 1 if a target is missed.
"""

import json
import socket
import struct
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

PROGRAM = sys.argv[1] if len(sys.argv) > 1 else "target/release/gliderlab"
SECONDS = 2.0
FASTEST_PACE = 240
RATE_TOLERANCE = 0.03
LONGEST_PAUSE_MS = 100
THEME = {"live": "#000", "dead": "#fff", "grid": "#eee", "accent": "#00f", "age": True, "trails": True}
SOUP = ["--random", "2048x2048", "--density", "0.35"]
# Life settles, and its jump would be over before it could be paused.
CHAOS = [*SOUP, "--rule", "B35/S236"]

Message = dict[str, Any]


class Page:
    """Just enough of a WebSocket client, and of the page's private protocol."""

    def __init__(self, address: str) -> None:
        host, port = address.split(":")
        self.socket = socket.create_connection((host, int(port)), timeout=30)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket.sendall(
            f"GET /socket/new HTTP/1.1\r\nHost: {address}\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
            "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
        )
        self.stream = self.socket.makefile("rb")
        while self.stream.readline().strip():
            pass

    def tell(self, kind: str, **fields: object) -> None:
        header = json.dumps({"type": kind, **fields}).encode()
        body = struct.pack("<I", len(header)) + header
        length = bytes([0x80 | len(body)]) if len(body) < 126 else b"\xfe" + struct.pack(">H", len(body))
        self.socket.sendall(b"\x82" + length + bytes(4) + body)

    def next_status(self) -> Message:
        while True:
            length = self.stream.read(2)[1]
            if length >= 126:
                length = int.from_bytes(self.stream.read(2 if length == 126 else 8), "big")
            body = self.stream.read(length)
            header: Message = json.loads(body[4 : 4 + int.from_bytes(body[:4], "little")])
            if header.get("error") and not header["cancelled"]:
                raise RuntimeError(header["error"])
            if header["type"] == "frame":
                self.tell("seen")
                status: Message = header["status"]
                return status

    def look(self, centre: int, level: int) -> None:
        x, y = (centre >> level) - 960, (centre >> level) - 540
        window = {"x": str(x), "y": str(y), "level": level, "columns": 1920, "rows": 1080}
        self.tell("look", window=window, theme=THEME, grid_lines=True, follow=False, tint=False, graph=False)

    def frame_rate(self, fps: int) -> float:
        """Frames of different generations each second, from the third on."""
        self.tell("pace", fps=fps, stride=1, doubling=False, guard=True)
        self.tell("run")
        arrivals: dict[str, float] = {}
        times: list[float] = []
        while len(times) < 5 or times[-1] - times[3] < SECONDS:
            arrivals.setdefault(self.next_status()["generation"], time.perf_counter())
            times = list(arrivals.values())
        return (len(times) - 4) / (times[-1] - times[3])

    def pause_milliseconds(self, target: str) -> tuple[float, float]:
        """How long until the page is told that a jump is paused, and until it has the generation reached."""
        self.tell("go_to", generation=target)
        started = time.perf_counter()
        while not self.next_status()["tasks"] or time.perf_counter() - started < SECONDS:
            pass
        asked = time.perf_counter()
        self.tell("pause")
        while (status := self.next_status())["running"]:
            pass
        answered = time.perf_counter()
        while status["tasks"]:
            status = self.next_status()
        return 1000 * (answered - asked), 1000 * (time.perf_counter() - asked)


@contextmanager
def page_of(arguments: list[str], centre: int, level: int) -> Iterator[Page]:
    command = [PROGRAM, "serve", "--no-open", "--port", "0", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            assert server.stdout
            page = Page(server.stdout.readline().strip().removeprefix("http://").rstrip("/"))
            page.look(centre, level)
            yield page
        finally:
            server.kill()


def main() -> int:
    met: list[bool] = []
    print("| Board | Frames a second at most | When 60 are chosen |\n|---|---|---|")
    for name, arguments, centre, level in [
        ("2048x2048 soup, seen whole", SOUP, 1024, 1),
        ("2048x2048 soup, a pixel for each cell", SOUP, 1024, 0),
        ("2048x2048 torus, a pixel for each cell", [*SOUP, "--edges", "wrap"], 0, 0),
    ]:
        rates = []
        for fps in (FASTEST_PACE, 60):
            with page_of(arguments, centre, level) as page:
                rates.append(page.frame_rate(fps))
        met.append(abs(rates[1] / 60 - 1) <= RATE_TOLERANCE)
        print(f"| {name} | {rates[0]:.0f} | {rates[1]:.1f} |")

    print("\n| Frames a second chosen | Held |\n|---|---|")
    for fps in (7, 24):
        with page_of(SOUP, 1024, 1) as page:
            rate = page.frame_rate(fps)
        met.append(abs(rate / fps - 1) <= RATE_TOLERANCE)
        print(f"| {fps} | {rate:.2f} |")

    print("\n| Jump to 10^30 in B35/S236 | Pause shown, ms | Generation reached shown, ms |\n|---|---|---|")
    for name, arguments in [
        ("2048x2048 soup", CHAOS),
        ("2048x2048 torus", [*CHAOS, "--edges", "wrap"]),
        ("2048x2048 soup, in HashLife", [*CHAOS, "--engine", "hashlife"]),
    ]:
        with page_of(arguments, 0, 1) as page:
            answered, stopped = page.pause_milliseconds("10^30")
        met.append(answered <= LONGEST_PAUSE_MS)
        print(f"| {name} | {answered:.0f} | {stopped:.0f} |")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
