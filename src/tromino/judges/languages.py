"""Describe each programming language in one record.

The records are plain data, and name the code that goes with them as text. So an assignment file can
be checked against them, and a Python program loads no other language's grammar.
"""

from typing import NamedTuple


class AptCompiler(NamedTuple):
    """Say how an autograder gets a compiler on Ubuntu."""

    command: str  # which is on the PATH once it is installed
    packages: tuple[str, ...]  # the first of them that apt offers is enough


class Language(NamedTuple):
    """Hold all that the code outside a language's own package needs to know about it."""

    name: str
    suffixes: tuple[str, ...]  # of its source files
    package: str  # in `programs/`. Languages that share one can be mixed in a program
    program: str  # the class in that package that runs a program, as "module:Class"
    slowness: int  # `mark` starts with the highest, so that no slow program is left for last
    starter: str  # the starter's file name, which a pasted program gets too
    starter_input: str  # the function in the starters' `reading.py` that writes its input code
    patterns: tuple[str, ...] = ()  # typical code, by which a pasted program is recognised
    notebook_suffixes: tuple[str, ...] = ()  # a learner's work may be one, a teacher's `main` not
    # The class that traces a program inside its own process, which must therefore be a child.
    tracer: str = ""
    apt_compiler: AptCompiler | None = None


_FUNCTION = r"(?m)^(?:static\s+)?(?:int|void)\s+\w+\s*\("
_CLASS = r"(?m)^class \w[\w ]{0,99}\s{0,9}\{"
_INCLUDE = r'(?m)^[ \t]*#[ \t]*include[ \t]*[<"]'
_ONLY_CPP = (
    r"std::|using\s+namespace|\bcin\s*>>|\bcout\s*<<|\bvector\s*<|#\s*include\s*<\w+>"
    r"|=\s*new\s+\w+\s*\*|\bdelete\s*\[\s*\]"
)
_ONLY_JAVA = r"(?m)^import java\.|System\.out\.print"
# It brings gcc too. C needs both, since a `.c` file that gcc refuses is built as C++.
_GNU = AptCompiler("g++", ("g++",))
# Ubuntu 22.04's default is Java 11, which is older than most students' own.
_JDK = AptCompiler(
    "javac", ("openjdk-21-jdk-headless", "openjdk-17-jdk-headless", "default-jdk-headless")
)

PYTHON = Language(
    name="Python",
    suffixes=(".py",),
    package="python",
    program="script:Script",
    slowness=3,
    starter="hw.py",
    starter_input="in_python",
    notebook_suffixes=(".ipynb",),
    tracer="interpreter:Interpreter",
)
C = Language(
    name="C",
    suffixes=(".c",),
    package="c",
    program="native:NativeProgram",
    slowness=1,
    starter="hw.c",
    starter_input="in_c",
    patterns=(_FUNCTION, _INCLUDE),
    apt_compiler=_GNU,
)
CPP = Language(
    name="C++",
    suffixes=(".cpp", ".cc", ".cxx"),
    package="c",
    program="native:NativeProgram",
    slowness=2,
    starter="hw.cpp",
    starter_input="in_cpp",
    patterns=(_FUNCTION, _INCLUDE, _CLASS, _ONLY_CPP),
    apt_compiler=_GNU,
)
JAVA = Language(
    name="Java",
    suffixes=(".java",),
    package="java",
    program="building:JavaProgram",
    slowness=4,
    starter="Main.java",
    starter_input="in_java",
    patterns=(_FUNCTION, _CLASS, _ONLY_JAVA),
    apt_compiler=_JDK,
)
LANGUAGES: tuple[Language, ...] = PYTHON, C, CPP, JAVA
SITE_LANGUAGES = PYTHON, C, CPP  # that a browser can run

SOURCE_SUFFIXES = tuple(suffix for language in LANGUAGES for suffix in language.suffixes)
BY_SUFFIX = {
    suffix: language
    for language in LANGUAGES
    for suffix in (*language.suffixes, *language.notebook_suffixes)
}
