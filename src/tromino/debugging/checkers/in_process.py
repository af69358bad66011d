"""Running a checker inside a process that is confined already, or in the browser."""

import json
from functools import partial

from tromino import limits
from tromino.debugging.checkers import Checker, Ruling
from tromino.debugging.findings import Id, of_ending
from tromino.judges.tasks import Task
from tromino.judges.templates import Case
from tromino.programs.python.interpreter import Interpreter
from tromino.programs.runs import Feed, Line
from tromino.programs.sources import Source, text_of

_MODULE = "teachers_checker"
_MAIN = f"""\
import json, sys
side, hole, output = json.load(sys.stdin)
from {_MODULE} import check
said = check(side, hole and tuple(hole), output)
is_proper = said is None or (isinstance(said, str) and bool(said.strip()))
print("\\n" + json.dumps([is_proper, said if is_proper else repr(said)]))
"""
_LONGEST_COMPLAINT = 2000


def checker_of(task: Task) -> Checker | None:
    if task.checker is None:
        return None
    text = text_of(f"{_MODULE}.py", task.checker.data)
    source = Source("main.py", _MAIN, {f"{_MODULE}.py": text}, data=task.files)
    return partial(_ask, Interpreter(source))


def _ask(program: Interpreter, case: Case, output: str) -> Ruling:
    feed = Feed(case.side, json.dumps([*case, output]), timeout=limits.LARGE_CASE_SECONDS)
    run = program.run(feed)
    if modules := [*run.missing, *run.stubs]:
        return Ruling(error=str(Id.NEEDS_A_MODULE(module=modules[0])))
    last_line = run.stdout.rstrip().rpartition(b"\n")[2]
    if run.ending != "finished" or not last_line.startswith((b"[true, ", b"[false, ")):
        own_lines = tuple(Line(line.number) for line in run.lines if line.file)
        return Ruling(error=str(of_ending(run._replace(lines=own_lines), feed.seconds)))
    is_proper, said = json.loads(last_line)
    if not is_proper:
        return Ruling(error=str(Id.CHECKER_RETURNS(x=said)))
    return Ruling(complaint=(said or "").strip()[:_LONGEST_COMPLAINT])
