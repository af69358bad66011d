"""The licences of all that the site holds, as one text.

Pyodide's and Clang's packages on npm have none, so `licences/` keeps their parts', unchanged.
"""

import json
from collections.abc import Iterator
from pathlib import Path

HERE = Path(__file__).resolve().parent

_OF_NODE_MODULES = (
    "@bjorn3/browser_wasi_shim/LICENSE-MIT",
    "tree-sitter-cpp/LICENSE",
    "web-tree-sitter/LICENSE",
)


def notices(node_modules: Path, python_version: str, packages: Path) -> str:
    """`packages` is the folder of the unpacked wheels."""
    version = _version(node_modules / "pyodide")
    clang = _version(node_modules / "@yowasp/clang")
    files = {
        "tromino": HERE.parent / "LICENSE",
        f"Pyodide {version}, unchanged. Its source: https://github.com/pyodide/pyodide": (
            HERE / "licences/pyodide.txt"
        ),
        f"Python {python_version}, as Pyodide builds it for the browser. The software that it "
        "incorporates: https://docs.python.org/3/license.html": HERE / "licences/python.txt",
        "Emscripten, in Pyodide": HERE / "licences/emscripten.txt",
        "musl, in Emscripten": HERE / "licences/musl.txt",
        f"Clang, LLD and libc++ {clang}, as YoWASP builds them, unchanged. Their source: "
        "https://github.com/YoWASP/clang": HERE / "licences/llvm.txt",
        "YoWASP's runtime, in Clang's script": HERE / "licences/yowasp.txt",
        "nanotar, in Clang's script": HERE / "licences/nanotar.txt",
        "wasi-libc, in Clang's libraries. It has parts of musl, whose licence is above": (
            HERE / "licences/wasi-libc.txt"
        ),
        **{name: node_modules / name for name in _OF_NODE_MODULES},
        **{path.relative_to(packages).as_posix(): path for path in _of_wheels(packages)},
    }
    rule = "=" * 80
    return "\n".join(
        f"{rule}\n{title}\n{rule}\n\n{path.read_text(encoding='utf-8')}"
        for title, path in files.items()
    )


def _version(package: Path) -> str:
    return str(json.loads((package / "package.json").read_text(encoding="utf-8"))["version"])


def _of_wheels(packages: Path) -> Iterator[Path]:
    for path in sorted(packages.glob("*.dist-info/**/*")):
        is_licence = "licenses" in path.relative_to(packages).parts or "LICENSE" in path.name
        if path.is_file() and is_licence:
            yield path
