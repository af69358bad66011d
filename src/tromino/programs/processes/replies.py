"""Carry what a launcher tells tromino.

It is JSON and not a pickle, since loading a pickle can run code. With no sandbox, a program may
take over its launcher, and that must not give it tromino's own process too.
"""

import json
from multiprocessing.connection import Connection

from tromino.programs.sandbox.access import Refusal

Reply = int | Refusal | OSError


def send(connection: Connection, reply: Reply) -> None:
    data = {"error": reply.args} if isinstance(reply, OSError) else reply
    connection.send_bytes(json.dumps(data).encode())


def receive(connection: Connection) -> Reply:
    data = json.loads(connection.recv_bytes())
    if isinstance(data, dict):
        return OSError(*data["error"])  # which picks the subclass for the error's number
    return Refusal(*data) if isinstance(data, list) else int(data)
