"""A program's random numbers depend on its case alone, however it is run."""

import pytest
from conftest import needs
from homework import program, running

from tromino.debugging.convention import trials_of
from tromino.debugging.debug import diagnose
from tromino.debugging.findings import Id
from tromino.debugging.requests import Request
from tromino.judges.tasks import Points, Task
from tromino.programs import building
from tromino.programs.python.interpreter import Interpreter
from tromino.programs.runs import Feed
from tromino.programs.sources import Source

pytestmark = pytest.mark.long

TASK = Task("{side} {row} {col}", most_side=8)
# Each prints one line for each source of random numbers, and last one whose seed is its own.
PYTHON = """\
import os, random, secrets, time, uuid
import numpy as np
from random import randint, seed
print(randint(0, 10**9))
seed(time.time()); print(random.random())
seed(); print(random.random())
seed(os.getpid()); print(random.random())
print(random.Random().random())
print(random.SystemRandom().random())
print(secrets.token_hex())
print(uuid.uuid4())
print(np.random.rand())
print(np.random.default_rng().random())
print(np.random.RandomState().rand())
np.random.seed(int(time.time())); print(np.random.rand())
assert random.Random(2**40 + 5).random() == random.Random(5 + 2**40).random()
seed(42); print(random.random())
"""
C = """\
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int main(void) {
    srand((unsigned)time(NULL) ^ (unsigned)clock()); printf("%d\\n", rand());
    { int id = 7, one; srand(id); one = rand(); srand(id + 1); rand(); srand(id);
      if (one != rand()) return 1; }
    srand(42); printf("%d\\n", rand());
}
"""
CPP = """\
#include <chrono>
#include <ctime>
#include <iostream>
#include <random>
using namespace std;
mt19937 make(int seed);
struct Dice { mt19937 g, h{(unsigned)time(0) + 1}; Dice() : g(time(0) + 2) {} };
int main() {
    Dice dice; cout << dice.g() << endl << dice.h() << endl;
    random_device device; cout << uniform_int_distribution<int>(0, 1 << 30)(device) << endl;
    std::mt19937 a(device()); cout << a() << endl;
    mt19937 b(time(NULL)); cout << b() << endl;
    mt19937 c{std::random_device{}()}; cout << c() << endl;
    unsigned now = chrono::steady_clock::now().time_since_epoch().count();
    default_random_engine d(now); cout << d() << endl;
    d.seed(now); cout << d() << endl;
    mt19937 own(42); cout << own() << endl;
}
"""
JAVA = """\
import java.util.*;
public class Main { public static void main(String[] args) {
    System.out.println(Math.random());
    System.out.println(new Random().nextInt());
    System.out.println(new Random(System.nanoTime()).nextInt());
    List<String> letters = Arrays.asList("abcdefghijklmnop".split(""));
    Collections.shuffle(letters); System.out.println(letters);
    System.out.println(java.util.concurrent.ThreadLocalRandom.current().nextInt());
    int id = 7; if (new Random(id).nextInt() != new Random(id).nextInt()) System.exit(1);
    System.out.println(new Random(42).nextInt());
} }
"""
SOURCES = {"hw.py": PYTHON, "hw.c": C, "hw.cpp": CPP, "Main.java": JAVA}


@pytest.mark.parametrize("name", SOURCES)
def test_every_usual_source_follows_the_seed(name):
    source = Source(name, SOURCES[name], {})
    needs(*{source.language} - {"Python"})
    with building.scratch() as context, building.built(source, context) as built:
        runs = [built.run(Feed(2, seed=seed, timeout=20)) for seed in (5, 5, 6)]
    assert runs[0].ending == "finished", runs[0].stderr
    first, again, other = (run.stdout.splitlines() for run in runs)
    assert first == again
    assert [one == two for one, two in zip(first, other, strict=True)][::-1] == [True] + [False] * (
        len(first) - 1
    )
    if name == "hw.py":  # as the site runs it
        assert Interpreter(source).run(Feed(2, seed=5, timeout=20)).stdout.splitlines() == first
        assert first[-1] == b"0.6394267984578837"  # as with no tromino


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        (
            "hw.cpp",
            ("int main() {", "#include <random>\nint main() { std::random_device().entropy();"),
        ),
        ("Main.java", ("int n = in", "class Random {} new Random(); int n = in")),
    ],
)
def test_a_program_that_seeding_would_break_is_built_without(name, changes):
    task = TASK._replace(most_side=4, points=Points(50, 50))
    found = diagnose(program(name, *changes), Request(task, every_case=True))
    assert (found.score, Id.VARIES in found.ids) == (100, True)


def test_visual_cs_max_does_not_break_the_seeding():
    with_max = "board[x][y] = -1;", "srand(time(0)); board[max(x, 0)][y] = -1;"
    headers = "<stdio.h>", "<stdio.h>\n#include <cstdlib>\n#include <ctime>"
    with running(program("hw.cpp", *with_max, *headers)) as built:
        assert not built.run(Feed(2, "2 0 0")).lacks_seeds


def test_a_compile_error_quotes_the_students_own_code():
    source = program("Main.java", "int n = in", "int m = Math.random(); int n = in")
    assert "int m = Math.random();" in diagnose(source, Request(TASK)).message


def test_each_case_has_a_seed_of_its_own():
    trials = trials_of(Task("{side} {row} {col}"), 1024)
    assert len({trial.feed.seed for trial in trials}) == len(trials)


def test_labels_at_random_get_one_score():
    labels = "count += 1; number = count", "import random; number = random.randint(1, 40)"
    source = program("hw.py", *labels)
    one, other = (diagnose(source, Request(TASK, every_case=True)) for _time in range(2))
    assert 0 < one.score == other.score < 100
    assert one.passed_cases == other.passed_cases
    assert Id.VARIES not in one.ids


@pytest.mark.parametrize(
    ("changes", "varies"),
    [
        (
            (
                "count = [[0] * 16 for _ in range(16)], 0",
                "count = [[0] * 16 for _ in range(16)], NOW",
            ),
            True,
        ),
        (("board[x][y] = -1", "board[x][y] = -1; print('Time:', NOW)"), False),
    ],
    ids=["labels from the clock", "only a time"],
)
def test_chance_that_cannot_be_seeded_is_noted(changes, varies):
    source = program("hw.py", *changes, "NOW", "__import__('time').time_ns() // 1000 % 10**6")
    assert (Id.VARIES in diagnose(source, Request(TASK, every_case=True)).ids) is varies
