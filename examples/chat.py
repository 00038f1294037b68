"""Lets a visitor talk with the character, through any OpenAI-compatible chat server.

Each line on standard input is something that the visitor said: type it, or pipe a speech recogniser in.
The model is told how they look, and its answer is spoken as it is written.

    facebridge run --osc 127.0.0.1:9001
    python3 examples/chat.py --server http://127.0.0.1:11434/v1 --model llama3.2

A key is taken from OPENAI_API_KEY. The visitor's words and expression go to that server, and no picture does.
"""

import argparse
import json
import os
import re
import socket
import struct
import sys
import threading
import urllib.error
import urllib.request
from collections.abc import Iterator

ROLE = "You are a portrait in a gallery. Answer in one or two short sentences, which will be spoken aloud."
EMOTIONS = ("neutral", "happy", "sad", "angry", "surprised", "scared", "disgusted")
REMEMBERED = 20  # messages
# An OSC message about the player, with one number.
PLAYER_VALUE = re.compile(rb"/facebridge/player/(\w+)\0+,([fi])\0\0(.{4})", re.DOTALL)

Message = dict[str, str]


class Visitor:
    """Follows what facebridge sends of the player. The conversation ends with their visit."""

    def __init__(self, port: int) -> None:
        self.values: dict[str, float] = {}
        self.conversation: list[Message] = []
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self._socket.bind(("127.0.0.1", port))
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        while True:
            was_present = self.values.get("present")
            for name, kind, number in PLAYER_VALUE.findall(self._socket.recv(65536)):
                (self.values[name.decode()],) = struct.unpack(b">" + kind, number)
            if was_present and not self.values["present"]:
                self.conversation = []

    def description(self) -> str:
        if not self.values.get("present"):
            return "You cannot see the visitor."
        looks = max(EMOTIONS, key=lambda emotion: self.values.get(emotion, 0))
        return f"The visitor looks {looks}, and is looking {'at you' if self.values.get('looking') else 'away'}."


def answer(server: str, model: str, messages: list[Message]) -> Iterator[str]:
    """Returns the model's answer, in the pieces in which it is written."""
    body = json.dumps({"model": model, "messages": messages, "stream": True}).encode()
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {os.environ.get('OPENAI_API_KEY', '')}"}
    events = urllib.request.urlopen(urllib.request.Request(f"{server}/chat/completions", body, headers), timeout=60)
    chunks = (json.loads(line[5:]) for line in events if line.startswith(b"data:") and b"{" in line)
    return (choice["delta"].get("content") or "" for chunk in chunks for choice in chunk.get("choices", []))


def speak(facebridge: str, pieces: Iterator[str]) -> str:
    """Has the character say the pieces as they come. Returns them all, once it has ended or was cut short."""
    said: list[str] = []

    def body() -> Iterator[bytes]:
        for piece in filter(None, pieces):
            said.append(piece)
            yield piece.encode()

    request = urllib.request.Request(f"{facebridge}/speak?interrupt=1", body(), {"Content-Type": "text/plain"})
    try:
        urllib.request.urlopen(request).close()
    except urllib.error.HTTPError as error:
        print(error.read().decode().strip(), file=sys.stderr)
    return "".join(said)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--server", required=True, help="the chat server's address, up to and with /v1")
    parser.add_argument("--model", required=True)
    parser.add_argument("--role", default=ROLE, help="who the character is")
    parser.add_argument("--facebridge", default="http://127.0.0.1:8420")
    parser.add_argument("--port", type=int, default=9001, help="the one that facebridge's --osc sends to")
    options = parser.parse_args()

    visitor = Visitor(options.port)
    for heard in filter(None, map(str.strip, sys.stdin)):
        conversation = visitor.conversation
        conversation.append({"role": "user", "content": heard})
        scene = {"role": "system", "content": f"{options.role} {visitor.description()}"}
        try:
            said = speak(options.facebridge, answer(options.server.rstrip("/"), options.model, [scene, *conversation]))
        except OSError as error:
            print(f"No answer was spoken: {error}", file=sys.stderr)
            continue
        print(said, flush=True)
        conversation[:] = [*conversation, {"role": "assistant", "content": said}][-REMEMBERED:]


if __name__ == "__main__":
    main()
