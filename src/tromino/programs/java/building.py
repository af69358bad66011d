"""Building a Java program, and running it: in a JVM for each case, or traced in one for all."""

import os
import posixpath
import re
import shutil
import time
from collections.abc import Iterator
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from tromino import limits
from tromino.formats.decoding import decode
from tromino.language import _
from tromino.programs import commands, events, switching, tree_listing, workspace
from tromino.programs.ascii_names import in_ascii
from tromino.programs.commands import Limits, Server
from tromino.programs.contexts import RunContext
from tromino.programs.diagnostics import with_lines
from tromino.programs.errors import Error
from tromino.programs.java import missing, syntax
from tromino.programs.java.instrumenting import COMPACT_CLASS, SWITCH, Files
from tromino.programs.listings import Listing, Spelling
from tromino.programs.program import BuildError, Edit, LackingError, Program
from tromino.programs.runs import Feed, Run
from tromino.programs.sandbox import installations
from tromino.programs.sandbox.installations import Needs
from tromino.programs.sources import Source, write_data
from tromino.programs.traces import Trace

_HELPERS = Path(__file__).with_name("trominotrace")
_ALWAYS = "Start", "IO", "Seeds"  # the helpers that every build has
_QUICK_START = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"]
_OWN_FOLDER = ["-Duser.home=.", "-Djava.io.tmpdir=."]  # Java takes neither from the environment
_FLAGS = [*_QUICK_START, *_OWN_FOLDER, "-Xmx512m", "-Djava.awt.headless=true"]
_FLAGS += ["-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8"]  # the second, from Java 19 on
# Each case loads the classes anew, and checking one that holds many edits takes longer than a case.
_UNCHECKED = [
    *("-XX:+IgnoreUnrecognizedVMOptions", "-XX:+UnlockDiagnosticVMOptions", "-XX:-PrintWarnings"),
    "-XX:-BytecodeVerificationRemote",
]
_HOME = re.compile(r"java\.home = ([^\r\n]+)")
_SPELLING = Spelling(needs_sure_values=True, outer_counter="static int {name} = 0;")
_NO_START = Run("crashed", 1, b"", b"", 0, error=Error("start"))
_STATUS = re.compile(rb"-?\d{1,10}")
_AT_A_LINE = re.compile(r"\.java:\d+: ")


class JavaProgram:
    can_grow, runs_at_once = False, False

    def __init__(self, source: Source, context: RunContext) -> None:
        self.source, self._context, self._folder = source, context, context.folder
        self._files = Files(source)
        self.outline = self._files.outline
        self._main = self._files.class_with("main") or ""
        self._copies = {_copy_name(name, text): name for name, text in source.files.items()}
        self._server: Server | None = None
        self._changed: list[JavaProgram] = []

    @staticmethod
    def toolchain(_language: str) -> str:
        return _version(_javac())

    def close(self) -> None:
        for other in self._changed:
            other.close()
        if self._server:
            self._server.end()

    def run(self, feed: Feed) -> Run:
        command = [_java(), *_FLAGS, "-cp", self._plain, "trominotrace.Start", quote(self._main)]
        if not self._main:  # which is told only now, since a compile error comes first
            return _NO_START
        with workspace.fresh(self._context.needing(_needs(self._plain)), self.source) as own:
            run = workspace.run_case(command, feed, own)
        run = run._replace(lacks_seeds=self._files.lacks_seeds)
        return with_lines(run, self.source, self._copies)

    def traces(self, feed: Feed, *, full: bool = False) -> list[Trace]:
        if self._traced is None:
            return []
        if not (self._main or feed.call):
            return [Trace(_NO_START)]
        sites, post = self._instrumented[1], self._folder / "post"
        start = self._files.class_with(feed.call[0]) if feed.call else self._main
        letters = {
            events.ORDERS: events.orders(feed, sites, full=full),
            "start.txt": "\n".join([start or "", str(feed.most_bytes), *feed.args]),
            "stdin.txt": feed.stdin,
            **dict.fromkeys([events.EVENTS, "stdout.txt", "stderr.txt", "ending.txt"], ""),
        }
        _empty(post)
        workspace.write_out(letters, post)
        server, started = self._ready_server(), time.monotonic()
        ending = server.work(workspace.limits_of(feed))
        seconds = time.monotonic() - started
        said, stdout, stderr, recorded = (
            workspace.read_left(post / name, feed.most_written)
            for name in ("ending.txt", "stdout.txt", "stderr.txt", events.EVENTS)
        )
        status = int(said) if _STATUS.fullmatch(said) else 0
        if said == b"endless-output":
            ending = "endless-output"
        elif status:
            ending = "crashed"
        run = with_lines(Run(ending, status, stdout, stderr, seconds), self.source, self._copies)
        return events.traces_of(recorded, sites, self.outline, run, full=full)

    def bad_access(self, feed: Feed) -> Run | None:
        return None  # Java checks every index anyway

    @cached_property
    def listing(self) -> Listing:
        return tree_listing.listing(self._files, _SPELLING)

    def with_edits(self, edits: list[Edit]) -> Iterator[tuple[Edit, Program]]:
        return switching.with_edits(self, edits, SWITCH, self._switched)

    def changed(self, source: Source) -> "JavaProgram":
        self._changed.append(JavaProgram(source, workspace.within(self._context)))
        return self._changed[-1]

    def tracing(self, strides: dict[str, str]) -> switching.Tracing:
        """Builds now. The strides are from before the edits, since an edited index hides one."""
        self._files.strides = strides
        self._traced = self._build_traced()
        return lambda feed, full: self.traces(feed, full=full)

    def _switched(self, source: Source) -> switching.Tracing:
        return self.changed(source).tracing(self._files.strides)

    def _ready_server(self) -> Server:
        """A JVM cannot change its folder, so the folder is emptied for each case."""
        work = self._folder / "work"
        _empty(work)
        write_data(self.source, work)
        if not (self._server and self._server.is_running):
            classes, post = self._traced or "", str(self._folder / "post")
            command = [_java(), *_FLAGS, *_UNCHECKED, "-cp", classes, "trominotrace.Serve"]
            context = self._context._replace(folder=work, needs=_needs(classes).writing(post))
            self._server = Server([*command, classes, post], context)
        return self._server

    @cached_property
    def _instrumented(self) -> tuple[dict[str, str], list[events.Site]]:
        return self._files.traced(is_seeded=self._files.needs_seeds)

    @cached_property
    def _plain(self) -> str:
        try:
            return self._build("plain", [], is_traced=False)
        except BuildError as error:
            missing.require_classes(error, self.source)
            if not _AT_A_LINE.search(str(error)):
                said = _("The compiler for Java failed before it read the program:")
                raise workspace.broken_compiler(said, str(error), self._context) from None
            error.compiler = _version(_javac())
            raise

    @cached_property
    def _traced(self) -> str | None:
        if not self.outline.recursions:
            return None
        try:
            return self._build_traced()
        except BuildError:
            return None

    def _build_traced(self) -> str:
        return self._build("traced", ["Serve", "Recorder", "Entry"], is_traced=True)

    def _build(self, name: str, helpers: list[str], *, is_traced: bool) -> str:
        """Return the folder with its classes."""
        texts = self._instrumented[0] if is_traced else None
        return self._files.build_copy(
            lambda copy, _is_seeded: self._compile(name, copy, [*_ALWAYS, *helpers]), texts
        )

    def _compile(self, name: str, texts: dict[str, str], helpers: list[str]) -> str:
        folder, classes = self._folder / name, self._folder / f"{name}-classes"
        classes.mkdir(exist_ok=True)
        workspace.write_out({copy: texts[own] for copy, own in self._copies.items()}, folder)
        command = [
            *(_javac(), *(f"-J{flag}" for flag in (*_QUICK_START, *_OWN_FOLDER))),
            "-J-Duser.language=en",
            *("-encoding", "UTF-8", "-nowarn", "-proc:none", "-d", str(classes)),
            *(f"./{copy}" for copy in self._copies),
            *(str(_HELPERS / f"{helper}.java") for helper in helpers),
        ]
        context = self._context._replace(folder=folder, needs=_needs(_HELPERS).writing(classes))
        workspace.compile_with(command, context, self.source, self._copies)
        return str(classes)


def _needs(classes: str | Path) -> Needs:
    return installations.of_program(_java(), "conf", "jre", "release").reading(classes)


def _empty(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for left in folder.iterdir():
        workspace.remove(left)


def _copy_name(name: str, text: str) -> str:
    """A file must be named after its public class, whatever its author called it."""
    stem = COMPACT_CLASS if syntax.is_compact(text) else syntax.public_class(text)
    copy = in_ascii(name)
    return posixpath.join(posixpath.dirname(copy), f"{stem}.java") if stem else copy


class _Jdk(NamedTuple):
    javac: str
    java: str


def _javac() -> str:
    return _jdk().javac


def _java() -> str:
    return _jdk().java


def _jdk() -> _Jdk:
    home = os.environ.get("JAVA_HOME")
    paths = [shutil.which("javac"), home and shutil.which("javac", path=Path(home, "bin"))]
    for path in paths:
        if path and (jdk := _jdk_behind(path)):
            return jdk
    raise LackingError(
        _("No compiler for Java was found. Install a JDK, and put it on the PATH or in JAVA_HOME.")
    )


@cache
def _jdk_behind(javac: str) -> _Jdk | None:
    """Find the JDK that this command starts, so that one version both builds and runs a program.

    A JDK keeps a `lib` beside its `bin`. A version manager's shim is in no JDK, and nor is macOS's
    javac, which may be only a stub. Those are asked where their JDK is.
    """
    home = Path(javac).resolve().parent.parent
    if (home / "lib" / "modules").exists():
        return _jdk_in(home)
    run = _ask(javac, "-J-XshowSettings:properties", "-version")
    if run.ending != "finished":
        return None
    for said in _HOME.findall(decode(run.stdout + run.stderr)):
        # Java 8 names the `jre` folder within its JDK.
        if jdk := _jdk_in(Path(said)) or _jdk_in(Path(said).parent):
            return jdk
    java = shutil.which("java", path=Path(javac).resolve().parent) or shutil.which("java")
    return _Jdk(javac, java) if java else None


def _jdk_in(home: Path) -> _Jdk | None:
    javac, java = (shutil.which(name, path=home / "bin") for name in ("javac", "java"))
    return _Jdk(javac, java) if javac and java else None


@cache
def _version(javac: str) -> str:
    run = _ask(javac, "-version")
    match = re.search(r"(?m)^javac \S+", decode(run.stdout + run.stderr))
    return match[0] if match else "javac"


def _ask(*command: str) -> Run:
    return commands.run(command, b"", Limits(limits.BUILD_SECONDS, 2**20), None)
