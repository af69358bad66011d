"""Learners' programs, right and with a planted bug, from learners.toml."""

import tomllib
from pathlib import Path
from typing import NamedTuple

STYLES = tomllib.loads(Path(__file__).with_name("learners.toml").read_text(encoding="utf-8"))


class Program(NamedTuple):
    file: str
    source: str
    line: int | None = None  # of the planted bug

    def write(self, folder, name=None):
        path = Path(folder, name or self.file)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(self.source, encoding="utf-8")
        return path


def program(style, bug=None):
    file, source = STYLES[style]["file"], STYLES[style]["source"]
    if bug is None:
        return Program(file, source)
    old, new = next(edit for name, *edit in STYLES[style]["bugs"] if name == bug)
    assert source.count(old) == 1, (style, bug)
    broken = source.replace(old, new)
    pairs = enumerate(zip(source.split("\n"), broken.split("\n"), strict=False), 1)
    return Program(file, broken, next(line for line, (right, wrong) in pairs if right != wrong))


def bugs():
    return [(style, name) for style, entry in STYLES.items() for name, *_edit in entry["bugs"]]
