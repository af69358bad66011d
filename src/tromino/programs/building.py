"""Building a program once, in a scratch folder, and running it there as a process."""

import re
import shutil
import sys
from pathlib import Path

from tromino import limits
from tromino.errors import InputError
from tromino.formats.decoding import decode
from tromino.language import _
from tromino.programs import running
from tromino.programs.running import Limits, Place
from tromino.programs.runs import Feed, Run
from tromino.programs.sources import HEADERS, Source

PATIENCE = 4
_COMPILERS = {"C": ("gcc", "clang", "cc"), "C++": ("g++", "clang++", "c++"), "Java": ("javac",)}
# Unoptimised, as a course compiles. Visual Studio makes its users write scanf_s.
_C_FLAGS = ["-g", "-w", *["-Dscanf_s=scanf"] * (sys.platform != "win32")]
_JAVA_FLAGS = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xmx512m"]
VARIABLES = {
    "PYTHONUTF8": "1",
    "PYTHONIOENCODING": "utf-8",
    "PYTHONDONTWRITEBYTECODE": "1",
    "MPLBACKEND": "agg",
    "OPENBLAS_NUM_THREADS": "1",
    "ASAN_OPTIONS": "detect_leaks=0:print_legend=0:handle_abort=1",
}


class BuildError(Exception):
    """The program does not compile."""

    def __init__(self, output: str, lines: tuple[int, ...]) -> None:
        super().__init__(output)
        self.lines = lines


class Built:
    """A program that is ready to run. Raises BuildError, or InputError with no compiler."""

    def __init__(self, source: Source, place: Place) -> None:
        self.source, self.place = source, place._replace(variables=VARIABLES)
        self.main, *self._others = write_out(source, place)
        self._command = self._build("program", [])

    def run(self, feed: Feed) -> Run:
        return self._run(self._command, feed)

    def boards_in_memory(self, feed: Feed) -> list[list[list[str]]]:
        return []

    def bad_access(self, feed: Feed) -> Run | None:
        """A run with the compiler's address checks on, if it has them and they stop it."""
        if self.source.language not in ("C", "C++"):
            return None
        try:
            checks = [
                "-fsanitize=address,bounds,integer-divide-by-zero",
                "-fno-sanitize-recover=all",
            ]
            run = self._run(self._build("checked", checks), feed)
        except BuildError:
            return None
        return run if run.ending == "crashed" and run.lines else None

    def _run(self, command: list[str], feed: Feed) -> Run:
        allowed = Limits(feed.seconds, feed.most_bytes, limits.PROGRAM_MEMORY, PATIENCE)
        run = running.run([*command, *feed.args], feed.stdin.encode(), allowed, self.place)
        return run._replace(lines=self._lines_in(decode(run.stderr)) if run.stderr else ())

    def _build(self, name: str, flags: list[str]) -> list[str]:
        language, text = self.source.language, self.source.all_text
        if language == "Python":
            return [sys.executable, self.main]
        compiled = [f for f in self._others if not f.endswith(HEADERS) and f'"{f}"' not in text]
        if language == "Java":
            self._compile(["-encoding", "UTF-8", "-nowarn", "-d", ".", self.main, *compiled])
            java = Path(_compiler(language)).with_name("java")
            return [str(java), *_JAVA_FLAGS, "-cp", ".", _main_class(self.source.text)]
        program = f"./{name}.exe"
        kind = ["-x", language.lower(), "-fpermissive"]
        self._compile([*_C_FLAGS, *flags, "-o", program, *kind, self.main, *compiled, "-lm"])
        return [str(Path(self.place.folder or "", program))]

    def _compile(self, words: list[str]) -> None:
        allowed = Limits(limits.BUILD_SECONDS, 2**20, 2 * limits.PROGRAM_MEMORY, PATIENCE)
        run = running.run(
            [_compiler(self.source.language), *words], b"", allowed, self.place, errors_first=True
        )
        if run.ending != "finished":
            output = re.sub(r"(?m)^cc1: warning.*\n", "", decode(run.stdout + run.stderr))
            errors = "\n".join(
                line
                for line in output.splitlines()
                if re.search(r"\d: ", line) and "note:" not in line
            )
            raise BuildError(output.replace(self.main, self.source.name), self._lines_in(errors))

    def _lines_in(self, errors: str) -> tuple[int, ...]:
        """The lines of the main file that a compiler or a stack trace names, innermost first."""
        found = re.findall(rf'(?<!\w){re.escape(self.main)}(?::|", line )(\d+)', errors)
        found = found[::-1] if self.source.language == "Python" else found
        return tuple(dict.fromkeys(map(int, found)))[:3]


def write_out(source: Source, place: Place) -> list[str]:
    """Copy the files as UTF-8, and return their names: the main one first, and safe to pass."""
    files = {"program" + Path(source.name).suffix.lower(): source.text, **source.others}
    names = []
    for name, text in files.items():
        public = re.search(r"(?m)^\s*public\s+(?:final\s+|abstract\s+)?class\s+(\w+)", text)
        names.append(f"{public[1]}.java" if public and source.language == "Java" else name)
        Path(place.folder or "", names[-1]).write_bytes(text.encode())
    return [f"./{name}" if name[0] in "-@" else name for name in names]


def _compiler(language: str) -> str:
    if found := next(filter(None, map(shutil.which, _COMPILERS[language])), None):
        return found
    words = {"language": language, "name": _COMPILERS[language][0]}
    raise InputError(
        _("No compiler for {language} was found: install {name}, on the PATH.", **words)
    )


def _main_class(text: str) -> str:
    """The outer class that holds `main`, with its package."""
    text = re.sub(r'(?s)/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])\'', "", text)
    before = re.split(r"\bvoid\s+main\s*\(", text)[0]
    classes = re.finditer(r"\bclass\s+(\w+)", before)
    outer = [
        c[1] for c in classes if before.count("{", 0, c.start()) == before.count("}", 0, c.start())
    ]
    return ".".join([*re.findall(r"\bpackage\s+([\w.]+)", text)[:1], *(outer[-1:] or ["Main"])])
