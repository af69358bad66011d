"""Write the site's folder for C and C++, which is fetched when such a program is first run."""

import gzip
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent

_BINARIES = (
    "@yowasp/clang/gen/*.wasm",
    "@yowasp/clang/gen/*.tar",
    "web-tree-sitter/web-tree-sitter.wasm",
    "tree-sitter-cpp/tree-sitter-cpp.wasm",
)
_BUNDLING = (
    *("--bundle", "--format=esm", "--log-level=error"),
    # The worker imports it from a data: URL, and has the other files under this address.
    "--define:import.meta.url='handed:/'",
    # Only for Node.js.
    *("--external:node:*", "--external:fs/promises", "--external:module"),
)


def write_compiler(node_modules: Path, folder: Path) -> None:
    """Bundle the scripts, and pack the rest, since Clang alone is too large a file for a host."""
    folder.mkdir()
    esbuild = shutil.which("esbuild", path=node_modules / ".bin") or "esbuild"
    command = [esbuild, HERE / "compiler/index.js", *_BUNDLING, f"--outfile={folder}/compiler.js"]
    if subprocess.run(command, check=False).returncode:
        sys.exit("esbuild could not bundle the compiler's scripts.")
    for pattern in _BINARIES:
        for path in node_modules.glob(pattern):
            packed = gzip.compress(path.read_bytes(), compresslevel=6, mtime=0)
            (folder / f"{path.name}.gzipped").write_bytes(packed)
