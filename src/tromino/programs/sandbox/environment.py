"""The environment variables that a learner's program gets. The user's others may hold secrets."""

import os
from collections.abc import Mapping
from pathlib import Path

from tromino.programs.sandbox.access import Access, cached_real_path

_SEARCH_PATHS = "PATH", "LD_LIBRARY_PATH"
_INHERITED = (
    *_SEARCH_PATHS,
    *("LANG", "LC_ALL", "LC_CTYPE", "TZ"),
    *("DEVELOPER_DIR", "SDKROOT"),  # where macOS has its compiler
    *("SYSTEMROOT", "SYSTEMDRIVE", "WINDIR", "COMSPEC", "PATHEXT", "PROCESSOR_ARCHITECTURE"),
    *("PROGRAMFILES", "PROGRAMFILES(X86)", "PROGRAMDATA", "INCLUDE", "LIB"),  # and Windows its own
)
_OWN_FOLDER = "HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"
_FIXED = {
    **dict.fromkeys(["USER", "LOGNAME", "USERNAME"], "student"),
    "PYTHONUTF8": "1",
    "PYTHONIOENCODING": "utf-8",
    "PYTHONDONTWRITEBYTECODE": "1",
    "PYTHONHASHSEED": "0",  # or the order of a set, and so a score, could change from run to run
    "MPLBACKEND": "agg",
    "OPENBLAS_NUM_THREADS": "1",
    "ASAN_OPTIONS": "detect_leaks=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:"
    "print_legend=0:handle_abort=1",
}


def inherited() -> dict[str, str]:
    return {name: os.environ[name] for name in _INHERITED if name in os.environ}


def environment(folder: Path, added: Mapping[str, str], access: Access | None) -> dict[str, str]:
    variables = inherited()
    for name in _SEARCH_PATHS:
        if access and name in variables:
            # Or `system("clear")` could be refused, for where the shell happens to look first.
            places = variables[name].split(os.pathsep)
            usable = (place for place in places if access.can_read(cached_real_path(place)))
            variables[name] = os.pathsep.join(usable)
    return {**variables, **_FIXED, **dict.fromkeys(_OWN_FOLDER, str(folder)), **added}
