"""Builds the static site in dist/site: `make site`.

Pyodide and the compiler come from node_modules, and Python's packages from wherever pip looks.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

from compiler_files import write_compiler
from notices import notices

import tromino
from tromino.web import page

HERE = Path(__file__).resolve().parent
SITE = HERE.parent / "dist/site"
NODE_MODULES = HERE.parent / "node_modules"
PYODIDE = NODE_MODULES / "pyodide"
MOST_BYTES = 60 * 10**6
MOST_FILE_BYTES = 25 * 10**6  # which is all that some hosts take

_PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
# A bound that names a pre-release lets pip take one: so far NumPy has no other for the browser.
_REQUIREMENTS = (
    "numpy>=2.0.0rc1",
    "python-sat>=1.8.dev14",
    "beautifulsoup4>=4.12",
    "markdown-it-py>=3",
)
# Jinja needs MarkupSafe, which has no wheel for the browser. Without its C part, any wheel works.
_JINJA = "--no-deps", "--platform", "win_amd64", "jinja2>=3.1", "markupsafe>=2"
_UNUSED_IN_WHEELS = {"__pycache__", "tests", "include"}
_UNUSED_IN_OWN = {"__pycache__", "static", "font"}
_UNUSED_SUFFIXES = {".pyi", ".a", ".po", ".pyd"}


def build(*, with_source: bool) -> None:
    if not (PYODIDE.is_dir() and (NODE_MODULES / "@yowasp").is_dir()):
        sys.exit("Packages are missing: run `npm install --no-package-lock`, or use `make site`.")
    with tempfile.TemporaryDirectory() as scratch:
        # Built aside, so that a failed fetch leaves the last site whole.
        draft = Path(scratch, "site")
        _assemble(draft, _fetch_packages(Path(scratch, "packages")), with_source=with_source)
        sizes = {path: path.stat().st_size for path in draft.rglob("*") if path.is_file()}
        size = sum(sizes.values())
        if size > MOST_BYTES:
            sys.exit(f"The site takes {size / 1e6:.1f} MB, over its {MOST_BYTES / 1e6:.0f} MB.")
        if too_large := [path.name for path in sizes if sizes[path] > MOST_FILE_BYTES]:
            sys.exit(f"{too_large[0]} is over {MOST_FILE_BYTES / 1e6:.0f} MB.")
        shutil.rmtree(SITE, ignore_errors=True)
        shutil.copytree(draft, SITE)
    print(f"{SITE}: {size / 1e6:.1f} MB")


def _about_pyodide() -> dict[str, str]:
    return dict(json.loads((PYODIDE / "pyodide-lock.json").read_text(encoding="utf-8"))["info"])


def _fetch_packages(folder: Path) -> Path:
    """Wheels for the very Python that this Pyodide is."""
    info = _about_pyodide()
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"]
    target = [
        *("--dest", str(folder), "--only-binary", ":all:"),
        *("--python-version", info["python"]),
        *("--platform", f"pyemscripten_{info['abi_version']}_{info['arch']}"),
    ]
    for wanted in _REQUIREMENTS, _JINJA:
        if subprocess.run([*pip, *target, *wanted], check=False).returncode:
            sys.exit("pip could not fetch the packages for the browser.")
    for wheel in list(folder.glob("*.whl")):
        shutil.unpack_archive(wheel, folder, "zip")
        wheel.unlink()
    return folder


def _assemble(site: Path, packages: Path, *, with_source: bool) -> None:
    shutil.copytree(page.STATIC, site / "static", ignore=shutil.ignore_patterns("*.html"))
    shutil.copy(HERE / "sandbox.html", site)
    text = notices(NODE_MODULES, _about_pyodide()["python"], packages)
    (site / "licences.txt").write_text(text, encoding="utf-8-sig")  # a host may name no encoding
    (python := site / "python").mkdir()
    for path in HERE / "worker.js", *(PYODIDE / name for name in _PYODIDE_FILES):
        shutil.copyfile(path, python / path.name)
    own = Path(tromino.__file__).parent
    with zipfile.ZipFile(python / "packages.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for folder, root, unused in (
            (packages, packages, _UNUSED_IN_WHEELS),
            (own, own.parent, _UNUSED_IN_OWN),
            (HERE / "python", HERE / "python", _UNUSED_IN_OWN),
        ):
            for path in _used_files(folder, unused):
                archive.write(path, path.relative_to(root))
    write_compiler(NODE_MODULES, site / "compiler")
    with tromino.use_language("en"):  # the reader's browser chooses, and not the builder's locale
        html = page.site_page(_sizes(python), _sizes(site / "compiler"), with_source=with_source)
    (site / "index.html").write_text(html, encoding="utf-8")


def _sizes(folder: Path) -> dict[str, int]:
    return {path.name: path.stat().st_size for path in sorted(folder.iterdir())}


def _used_files(folder: Path, unused_folders: set[str]) -> Iterator[Path]:
    for path in sorted(folder.rglob("*")):
        is_unused = unused_folders.intersection(path.relative_to(folder).parts)
        if path.is_file() and not is_unused and path.suffix not in _UNUSED_SUFFIXES:
            yield path


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Build the static site in dist/site.")
    parser.add_argument("--no-source", action="store_true", help="show the proof, not the code")
    build(with_source=not parser.parse_args().no_source)
