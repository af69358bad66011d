"""What a program may read beside its own folder: the system, and its language's installation.

Only folders that hold software are named. A class, a home folder or a secret may lie right beside
them: in /opt or /usr/local, or in the folder that is also a virtual environment.
"""

import glob
import os
import sys
import sysconfig
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

_SOFTWARE = "bin", "sbin", "lib", "lib32", "lib64", "libexec", "include"
_PYTHON_ON_MACOS = "Frameworks", "Python", "Resources"
_SYSTEM = [
    *(f"{root}/{name}" for root in ("", "/usr", "/usr/local") for name in _SOFTWARE),
    *("/usr/share", "/nix/store", "/home/linuxbrew/.linuxbrew/Cellar"),
    *("/etc/ld.so.*", "/etc/ld-musl*", "/etc/localtime", "/etc/locale.alias", "/etc/fonts"),
    *("/etc/java*", "/etc/python3*", "/etc/clang*", "/etc/crypto-policies"),
    "/usr/local/share/fonts",
    *("/dev/zero", "/dev/random", "/dev/urandom"),
    *("/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/sys/devices/system/cpu"),
    # macOS
    *("/System/Library", "/System/Cryptexes/*", "/Library/Apple", "/Library/Developer"),
    *("/Applications/Xcode*.app", "/var/db/timezone", "/var/db/dyld", "/var/select"),
    *("/Library/Preferences/com.apple.dt.Xcode.plist", "/opt/homebrew/Cellar", "/usr/local/Cellar"),
]
_PACKAGE = Path(__file__).parents[2]


class Needs(NamedTuple):
    """What a command needs, beside the system and its own folder."""

    readable: tuple[str, ...] = ()
    writable: tuple[str, ...] = ()
    listable: tuple[str, ...] = ()
    variables: Mapping[str, str] = MappingProxyType({})

    def reading(self, *paths: str | Path) -> "Needs":
        return self._replace(readable=(*self.readable, *real_paths(paths)))

    def writing(self, *paths: str | Path) -> "Needs":
        return self._replace(writable=(*self.writable, *real_paths(paths)))

    def setting(self, **variables: str) -> "Needs":
        return self._replace(variables={**self.variables, **variables})


def real_paths(paths: Iterable[str | Path]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(os.path.realpath, paths)))


@cache
def system() -> tuple[str, ...]:
    return real_paths(path for pattern in _SYSTEM for path in glob.glob(pattern))  # noqa: PTH207


@cache
def of_program(path: str, *parts: str) -> Needs:
    """Return what a program such as a compiler needs, which lies in its installation's `bin`.

    `parts` are the patterns of more names in that installation, beside the usual ones.
    """
    return Needs().reading(path, *_installed_in(Path(path).resolve().parent.parent, *parts))


@cache
def python() -> Needs:
    """Return what this Python needs to import its libraries, and tromino among them."""
    needs = of_program(sys.executable).reading(
        *_installed_in(Path(sys.prefix), "pyvenv.cfg"),
        *_installed_in(Path(sys.base_prefix), *_PYTHON_ON_MACOS),
        _PACKAGE,
    )
    places = [place for place in map(Path, sys.path) if place.is_absolute()]
    libraries = [str(place) for place in places if any(place.glob("*.dist-info"))]
    # An editable install adds its project's folder, which Python lists at every import.
    standard = Path(sysconfig.get_path("stdlib"))
    added = places[places.index(standard) :] if standard in places else []
    # With another home folder and no PYTHONPATH, it would not find these by itself.
    found = sysconfig.get_path("purelib")
    search = dict.fromkeys(place for place in (str(_PACKAGE.parent), *libraries) if place != found)
    needs = needs._replace(listable=real_paths([_PACKAGE.parent, *filter(Path.is_dir, added)]))
    return needs.reading(*libraries).setting(PYTHONPATH=os.pathsep.join(search))


def _installed_in(home: Path, *parts: str) -> list[Path]:
    return [part for pattern in (*_SOFTWARE, *parts) for part in home.glob(pattern)]
