"""The language of a pasted program, which has no file name to tell it."""

import re

from tromino.programs.languages import outline_of_file

_JAVA = re.compile(r"(?m)^import java\.|System\.out\.print")
_PUBLIC_CLASS = re.compile(r"(?m)^public (?:final )?class (\w+)")
_CLASS = re.compile(r"(?m)^class \w[\w ]{0,99}\s{0,9}\{")
_INCLUDE = re.compile(r'(?m)^[ \t]*#[ \t]*include[ \t]*[<"]')
_FUNCTION = re.compile(r"(?m)^(?:static\s+)?(?:int|void)\s+\w+\s*\(")
_ONLY_CPP = re.compile(r"std::|using\s+namespace|\bc(?:in|out)\b|\bvector\s*<|#\s*include\s*<\w+>")


def file_name_for(text: str) -> str:
    """Whatever compiles as Python is Python, and so is what shows no sign of another language."""
    if outline_of_file("hw.py", text) is not None:
        return "hw.py"
    if public := _PUBLIC_CLASS.search(text):
        return f"{public[1]}.java"
    has_include, has_class = _INCLUDE.search(text), _CLASS.search(text)
    if not has_include and (has_class or _JAVA.search(text)):
        return "Main.java"
    if has_include or _FUNCTION.search(text):
        return "hw.cpp" if has_class or _ONLY_CPP.search(text) else "hw.c"
    return "hw.py"
