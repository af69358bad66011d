"""Put the parts of a recipe together as one source file."""

import re
from dataclasses import dataclass

from generator.bugs import PLANTED, split_lines
from generator.languages import LANGUAGES
from generator.main_part import write_globals, write_main, write_other_functions
from generator.recipe import Recipe
from generator.recursion import write_recursion
from generator.translating import translate, translate_header

USUAL_NAMES = "tile top left hole_row hole_col half number count board"
NAMES = {
    "long": USUAL_NAMES,
    "textbook": "chessBoard tr tc dr dc s t tile board",
    "short": "solve sx sy hx hy h num cnt a",
}


@dataclass(frozen=True)
class Program:
    """Hold a program's source, and the lines of its bug, counted from 1."""

    recipe: Recipe
    file_name: str
    text: str
    bug_lines: tuple[int, ...]

    def save(self, folder):
        """Write the source into a folder, and return its path."""
        folder.mkdir(parents=True, exist_ok=True)
        path = folder / self.file_name
        path.write_text(self.text)
        return path


def render(recipe):
    """Write the program that a recipe describes."""
    language = LANGUAGES[recipe.language]
    definitions = write_other_functions(recipe) + write_recursion(recipe)
    functions = [split_lines(text) for text in re.split(r"(?m)^(?=def )", definitions) if text]
    lay_out = {"Python": lay_out_python, "C": lay_out_c, "Java": lay_out_java}[recipe.language]
    text = join(lay_out(write_globals(recipe), functions, split_lines(write_main(recipe))))
    imports = [line for line, pattern in language.imports.items() if re.search(pattern, text)]
    text = rename(join([imports, [text]]), recipe.naming) + "\n"
    bug_lines = tuple(at for at, line in enumerate(text.splitlines(), 1) if PLANTED in line)
    return Program(recipe, language.file_name, text.replace(PLANTED, ""), bug_lines)


def join(paragraphs):
    return "\n\n".join("\n".join(filter(None, lines)) for lines in paragraphs if any(lines))


def rename(text, naming):
    names = dict(zip(USUAL_NAMES.split(), NAMES[naming].split(), strict=True))
    return re.sub(r'".*?"|\w+', lambda word: names.get(word[0], word[0]), text)


def lay_out_python(variables, functions, main):
    return [variables, *functions, main]


def lay_out_c(variables, functions, main):
    parameters = "int argc, char *argv[]" if any("argv" in line for line in main) else "void"
    prototypes = [translate_header(each) + ";" for each in functions if "def visit" in each[0]]
    return [
        translate(variables, "int"),
        [line.replace(PLANTED, "") for line in prototypes],
        *(write_function(each, "int") for each in functions),
        enclose(f"int main({parameters})", translate([*main, "return 0"], "int", ["count"])),
    ]


def lay_out_java(variables, functions, main):
    if any("in.nextInt" in line for line in main):
        main = ["Scanner in = new Scanner(System.in);", *main]
    members = [
        ["static " + line for line in translate(variables, "boolean")],
        *(write_function(each, "boolean", "static ") for each in functions),
        enclose("public static void main(String[] args)", translate(main, "boolean", ["count"])),
    ]
    return [["\n".join(enclose("public class Main", join(members).split("\n")))]]


def write_function(function, truth_type, modifier=""):
    header = modifier + translate_header(function) + PLANTED * (PLANTED in function[0])
    body = [line.removeprefix("    ") for line in function[1:]]
    return enclose(header, translate(body, truth_type, ["count"]))


def enclose(header, body):
    return [header + " {", *(line and "    " + line for line in body), "}"]
