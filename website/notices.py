"""The licences of all that the site holds, as one text.

Pyodide's package on npm has none, so `licences/` keeps those of its parts, unchanged.
"""

import json
from collections.abc import Iterator
from pathlib import Path

HERE = Path(__file__).resolve().parent


def notices(pyodide: Path, python_version: str, packages: Path) -> str:
    """`packages` is the folder of the unpacked wheels."""
    version = json.loads((pyodide / "package.json").read_text(encoding="utf-8"))["version"]
    files = {
        "tromino": HERE.parent / "LICENSE",
        f"Pyodide {version}, unchanged. Its source: https://github.com/pyodide/pyodide": (
            HERE / "licences/pyodide.txt"
        ),
        f"Python {python_version}, as Pyodide builds it for the browser. The software that it "
        "incorporates: https://docs.python.org/3/license.html": HERE / "licences/python.txt",
        "Emscripten, in Pyodide": HERE / "licences/emscripten.txt",
        "musl, in Emscripten": HERE / "licences/musl.txt",
        **{path.relative_to(packages).as_posix(): path for path in _of_wheels(packages)},
    }
    rule = "=" * 80
    return "\n".join(
        f"{rule}\n{title}\n{rule}\n\n{path.read_text(encoding='utf-8')}"
        for title, path in files.items()
    )


def _of_wheels(packages: Path) -> Iterator[Path]:
    for path in sorted(packages.glob("*.dist-info/**/*")):
        is_licence = "licenses" in path.relative_to(packages).parts or "LICENSE" in path.name
        if path.is_file() and is_licence:
            yield path
