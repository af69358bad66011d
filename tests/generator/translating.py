"""Translate a small part of Python into C or Java, line by line.

Every variable is an integer, a truth value or a list of integers, and is declared where it is first
set. A line that ends in a semicolon is already translated.
"""

import re

from generator.bugs import PLANTED

OPERATORS = {" and ": " && ", " or ": " || ", " // ": " / ", "2 ** ": "1 << "}
STATEMENTS = {
    r"if (.*):": r"if (\1) {",
    r"for (\w+) in range\((.*), (.*)\):": r"for (int \1 = \2; \1 < \3; \1++) {",
    r"for (\w+) in range\((.*)\):": r"for (int \1 = 0; \1 < \2; \1++) {",
    r"(\w+) \+= 1": r"\1++;",
    r"(\w+) -= 1": r"\1--;",
    r"(\w+) = (.*) if (.*) else (.*)": r"\1 = \3 ? \2 : \4;",
    r"(\w+) = \[(.*)\]": r"\1[] = {\2};",
    r"pass": "// TODO: cover this cell",
    r"(.*?);?": r"\1;",
}


def translate(lines, truth_type, global_names=()):
    """Translate the lines of a function's body. `truth_type` is the type of a truth value."""
    result = []
    scopes = [set(global_names)]

    def close_blocks(depth):
        while len(scopes) > depth + 1:
            scopes.pop()
            result.append("    " * (len(scopes) - 1) + "}")

    for line in lines:
        code = line.replace(PLANTED, "").strip()
        if code.startswith("global "):
            continue
        depth = (len(line) - len(line.lstrip())) // 4
        close_blocks(depth)
        if code == "else:":
            result[-1] += " else {"
        else:
            statement = declare(code, scopes, truth_type) + translate_statement(code)
            result.append("    " * depth + statement + PLANTED * (PLANTED in line))
        if code.endswith(":"):
            scopes.append(set())
    close_blocks(0)
    return result


def declare(code, scopes, truth_type):
    """Return the type to put before a statement that sets a new variable, and record its name."""
    name = re.fullmatch(r"(\w+) = .*[^;]", code)
    if not name or any(name[1] in scope for scope in scopes):
        return ""
    scopes[-1].add(name[1])
    return f"{truth_type} " if " and " in code else "int "


def translate_statement(code):
    if not code.endswith(";"):
        for python, other in OPERATORS.items():
            code = code.replace(python, other)
    matches = ((re.fullmatch(pattern, code), result) for pattern, result in STATEMENTS.items())
    return next(match.expand(result) for match, result in matches if match)


def translate_header(function):
    """Return the signature of a function, given all its lines."""
    name, parameters = re.match(r"def (\w+)\((.*)\):", function[0]).groups()
    result = "int" if any(re.match(r" +return \w", line) for line in function) else "void"
    return f"{result} {name}(int {parameters.replace(', ', ', int ')})"
