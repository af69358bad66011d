"""Check that code which was not handed in is told apart from a mistake."""

import pytest
from homework import PROGRAMS, changed, program
from toolchains import compiler, output_of  # noqa: F401 - a fixture

import tromino
from tromino.programs.program import BuildError, CannotRunError
from tromino.programs.sources import Source

pytestmark = pytest.mark.long

MARK, CLASS = "board[x][y] = -1;", "public class Main"
LIBRARY = "import course.graphics.Sheet;"

# Each has the text before the class's body, and some statements.
JAVA_LACKS = {
    "a class": (CLASS, "DrawingPanel sheet = new DrawingPanel(n, n);"),
    "static methods": (CLASS, "StdDraw.setPenColor(StdDraw.RED); StdDraw.BLUE.darker();"),
    "a class named like its variable": (CLASS, "Tile tile = Tile.at(x, y);"),
    "many uses": (CLASS, "StdDraw.show();\n" * 150),
    "a parent": (f"{CLASS} extends GraphicsProgram", "pause(WIDTH);"),
    "a package": (f"{LIBRARY} {CLASS}", "Sheet sheet = new Sheet();"),
    "a package with a JDK name": (f"import course.paint.*; {CLASS}", "Color c = Color.rgb(1);"),
    "a static import": (f"import static course.Out.*; {CLASS}", "println(n);"),
    "a class that a library generates": (f"{LIBRARY} {CLASS}", "n = R.id.side;"),
}
JAVA_MISTAKES = {
    "a lost import": (CLASS, "Scanner other = new Scanner(System.in);"),
    "a lost import of static methods": (CLASS, "Arrays.fill(board[0], 0);"),
    "a misspelt import": (f"import java.utils.*; {CLASS}", ""),
    "a misspelt class in an import": (f"import java.util.Scnr; {CLASS}", ""),
    "string": (CLASS, "string name;"),
    "Strnig": (CLASS, "Strnig name;"),
    "system": (CLASS, "system.out.println();"),
    "Sytem": (CLASS, "Sytem.out.println();"),
    "its own class": (CLASS, "Mian.fill(0, 0, n, x, y);"),
    "its own variable": (CLASS, "In.nextInt();"),
    "a constant": (CLASS, "n = SIZE;"),
    "a package and a semicolon": (f"{LIBRARY} {CLASS}", "n = 1"),
}


def java(head, statements):
    return program("Main.java", CLASS, head, MARK, f"{statements}\n{MARK}")


@pytest.mark.parametrize("lack", JAVA_LACKS)
def test_java_that_lacks_a_class_cannot_run(lack):
    with pytest.raises(CannotRunError):
        output_of(java(*JAVA_LACKS[lack]))


@pytest.mark.parametrize("mistake", JAVA_MISTAKES)
def test_a_mistake_in_java_is_a_compile_error(mistake):
    with pytest.raises(BuildError):
        output_of(java(*JAVA_MISTAKES[mistake]))


def test_a_missing_class_is_not_checked(tmp_path):
    (tmp_path / "Main.java").write_text(java(*JAVA_LACKS["a class"]).text)
    diagnosis = tromino.debug(tmp_path / "Main.java")
    assert (diagnosis.valid, diagnosis.outcome) == (False, "not-run")


def with_header(name, header, statements, definitions=""):
    source = program(name)
    start = f'#include "view.h"\n{definitions}\nint main'
    text = changed(PROGRAMS[name], "int main", start, MARK, statements)
    return source._replace(text=text, others={"view.h": header})


@pytest.mark.usefixtures("compiler")
@pytest.mark.parametrize(
    "parts",
    [
        ("hw.c", "extern int shown; void show(int n);", "show(shown);"),
        ("hw.cpp", "struct View { View(int); ~View(); void show() const; };", "View(n).show();"),
    ],
)
def test_a_header_without_its_source_file_cannot_run(parts):
    with pytest.raises(CannotRunError):
        output_of(with_header(*parts))


@pytest.mark.usefixtures("compiler")
@pytest.mark.parametrize(
    "parts",
    [
        ("hw.c", "void show(int n);", "show(n); prinft(n);"),
        ("hw.c", "void show(int n);", "show(n);", "void shwo(int n) {}"),
        ("hw.c", "", "show(n);", "void show(int n);"),
        ("hw.cpp", "struct View { void show(); };", "View().show();", "void show() {}"),
    ],
)
def test_other_undefined_functions_are_compile_errors(parts):
    with pytest.raises(BuildError):
        output_of(with_header(*parts))


def test_a_function_that_the_teacher_asks_for_is_a_compile_error():
    source = with_header("hw.c", "void show(int n);", "show(n);")
    with pytest.raises(BuildError):
        output_of(source._replace(given=frozenset(["view.h"])))


def test_a_class_that_the_teacher_asks_for_is_a_compile_error():
    main = {"Main.java": java(CLASS, "Paver.pave(n);").text}
    source = Source("Work.java", "class Work {}", main, frozenset(main), "Main.java")
    with pytest.raises(BuildError):
        output_of(source)
