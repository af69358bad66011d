"""The process that runs a checker. For each line of its input, it answers the question file."""

import json
import pickle
import sys
from pathlib import Path

from tromino.debugging.checkers.in_process import checker_of
from tromino.language import use_language


def main() -> None:
    question, answer = (Path(name).absolute() for name in sys.argv[1:])
    checker = None
    for _line in sys.stdin.buffer:
        task, language, case, output = pickle.loads(question.read_bytes())
        checker = checker or checker_of(task)
        assert checker
        with use_language(language):
            answer.write_text(json.dumps(checker(case, output)), encoding="utf-8")
        print(flush=True)


if __name__ == "__main__":
    main()
