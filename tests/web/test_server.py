"""The explorer's server, over real HTTP on loopback."""

import asyncio
import http.client
import json
import signal
import subprocess
import sys
import threading
import time
from random import Random
from urllib.parse import urlsplit

import oracle
import pytest
from conftest import exploring, start_server

import tromino
from tromino import limits
from tromino.web import questions, server

SLOW_ANSWER = "a 1\n1 . b\n" * 40_000


def send(address, path, body=None, **headers):
    connection = http.client.HTTPConnection(urlsplit(address).netloc, timeout=30)
    data = body if isinstance(body, bytes | None) else json.dumps(body)
    connection.request("GET" if body is None else "POST", path, data, headers)
    with connection.getresponse() as response:
        return response.status, response.read()


def test_questions(address):
    def ask(path, body):
        return json.loads(send(address, path, body)[1])

    assert ask("/api/solve", {"cells": ["X.", ".."]})["pieces"] == [[0, 0, 0, 0]]
    assert "트로미노" in ask("/api/solve?lang=ko", {"cells": ["..."] * 3})["message"]
    assert ask("/api/count", {"cells": ["." * 9] * 9}) == {"count": "1193600"}
    assert ask("/api/count", {"cells": ["." * 24] * 24}) == {"count": None, "isTooWide": True}
    assert len(ask("/api/cover", {"cells": ["..."] * 3})["pieces"]) == 2
    assert ask("/api/board", {"text": "1 1\n1 0"})["cells"] == ["..", ".X"]
    assert ask("/api/check", {"text": "1 1\n1 X", "hole": [0, 0]})["status"] == "wrong"
    assert ask("/api/check", {"text": "\ud800"})["status"] == "unreadable"


def test_a_count_that_runs_out_of_time_is_not_called_too_wide(monkeypatch):
    monkeypatch.setattr(limits, "PAGE_COUNT_SECONDS", 1e-9)
    assert questions.count_quickly({"cells": ["." * 18] * 63}) == {
        "count": None,
        "isTooWide": False,
    }


def test_the_rooms_are_those_that_the_reason_counts():
    random, doors = Random(1), 0
    for _board in range(1000):
        rows = ["".join(random.choices(".X", [8, 1], k=9)) for _row in range(7)]
        rows[3] = "".join(random.choices(".X", [1, 3], k=9))
        if rooms := (reply := questions.solve({"cells": rows})).get("rooms"):
            assert (
                f"rooms of {', '.join(str(len(room)) for room in rooms)} cells" in reply["message"]
            )
            doors += 1
    assert doors > 5


def test_first_moves_are_judged_by_the_position():
    board = oracle.cells_of(tromino.Board(8, holes=[(3, 5)]).mask)
    moves = {piece for cell in board for piece in oracle.ls_over(cell, board)}

    def can_finish(move):
        free = board - move
        rows = ["".join("." if (r, c) in free else "X" for c in range(8)) for r in range(8)]
        return questions.solve({"cells": rows})["status"] == "tiled"

    assert (len(moves), sum(map(can_finish, moves))) == (184, 137)


MALFORMED = {
    "broken JSON": ("/api/solve", b"{", 400),
    "JSON nested too deep": ("/api/solve", b"[" * 100_000, 400),
    "no object": ("/api/solve", [], 400),
    "no rows": ("/api/solve", {"cells": []}, 400),
    "ragged rows": ("/api/solve", {"cells": ["..", "."]}, 400),
    "an unknown mark": ("/api/solve", {"cells": [".?."]}, 400),
    "too wide a board": ("/api/count", {"cells": ["." * 129]}, 400),
    "an answer that is no text": ("/api/check", {"text": 1}, 400),
    "a negative hole": ("/api/check", {"text": "1", "hole": [-1, 0]}, 400),
    "a hole that is no pair": ("/api/check", {"text": "1", "hole": "ab"}, 400),
    "too long a body": ("/api/check", b" " * (limits.PAGE_BODY_BYTES + 1), 413),
    "too wide a drawing": ("/api/board", {"text": "." * 65}, 400),
    "no drawing": ("/api/board", {}, 400),
    "code to debug": ("/api/debug", {"code": "print(1)"}, 404),
    "code as the program": ("/api/program", {"code": "print(1)"}, 404),
    "an unknown question": ("/api/other", {}, 404),
    "a GET": ("/api/solve", None, 405),
    "a path out of static": ("/static/..%2Fserver.py", None, 404),
}


@pytest.mark.parametrize(("path", "body", "status"), MALFORMED.values(), ids=MALFORMED)
def test_malformed_requests(address, path, body, status):
    assert send(address, path, body)[0] == status


def test_only_its_own_host_and_origin(address):
    body = {"cells": ["X"]}
    assert send(address, "/api/solve", body, Origin=address.rstrip("/"))[0] == 200
    assert send(address, "/api/solve", body, Origin="http://other.example")[0] == 403
    assert send(address, "/api/solve", body, Origin="null")[0] == 403
    assert send(address, "/", Host="other.example")[0] == 403


def test_the_source_can_be_left_out(address):
    assert b"QUADRANTS" in send(address, "/")[1]
    with exploring("--no-source") as other:
        assert b"QUADRANTS" not in send(other, "/")[1]


def test_a_port_in_use(address, run):
    status, _out, err = run("explore", "--no-browser", "--port", urlsplit(address).port)
    assert (status, err.count("\n")) == (2, 1)


@pytest.mark.parametrize("words", [["none.py"], ["hw.rs"], ["--judge", "boj-14601"]])
def test_explore_refuses_what_it_cannot_follow(run, tmp_path, words):
    (tmp_path / "hw.rs").write_text("fn main() {}")
    status, out, err = run("explore", "--no-browser", *words)
    assert (status, out, err.count("\n")) == (2, "", 1)


def test_a_check_has_a_time_limit(monkeypatch):
    monkeypatch.setattr(limits, "PAGE_SOLVE_SECONDS", 1e-9)
    assert "time limit" in questions.check_answer({"text": SLOW_ANSWER})["message"]


@pytest.mark.skipif(sys.platform == "win32", reason="a test cannot press Ctrl-C there")
def test_ctrl_c_ends_checks_and_a_followed_program_quietly(tmp_path):
    (tmp_path / "hw.py").write_text("sum(iter(int, 1))")
    with start_server(tmp_path / "hw.py", stderr=subprocess.PIPE) as process:
        address = process.stdout.readline().strip()
        assert json.loads(send(address, "/api/program", {})[1]) == {"status": "running"}
        connections = [http.client.HTTPConnection(urlsplit(address).netloc) for _ in range(3)]
        for connection in connections:
            connection.request("POST", "/api/check", json.dumps({"text": SLOW_ANSWER}))
        connections.pop().close()  # as the page drops a stale question
        time.sleep(0.2)
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=5)[1] == "Press Ctrl-C to stop.\nInterrupted.\n"
        assert process.returncode == 130
        for connection in connections:
            connection.close()


def test_slow_questions_run_side_by_side_up_to_the_limit():
    together = threading.Barrier(limits.PAGE_JOBS)

    def slow(_request, _progress):
        together.wait(30)
        return {}

    async def still_there():
        return False

    async def crowd():
        desk = server._Desk({}, lambda: False)
        return await asyncio.gather(
            *(desk._in_turn(slow, {}, still_there) for _ in range(limits.PAGE_JOBS + 1))
        )

    replies = []  # in a thread, because Playwright keeps an event loop running in this one
    thread = threading.Thread(target=lambda: replies.extend(asyncio.run(crowd())))
    thread.start()
    thread.join()
    assert [reply.status_code for reply in replies] == [200] * limits.PAGE_JOBS + [429]
