"""Fill in the Jinja templates of `templates/`: the feedback, the statement and the starters."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from tromino.language import _, current_language

if TYPE_CHECKING:
    from jinja2 import Environment

_FILTERS: dict[str, Callable[..., str]] = {}


def render(template: str, /, **values: object) -> str:
    """Return the text of a template, in the current language."""
    environment = _environment()
    environment.filters.update(_FILTERS)
    return environment.get_template(f"{template}.jinja").render(**values)


def template_filter(function: Callable[..., str]) -> Callable[..., str]:
    """Let the templates use a function as a filter, under its own name."""
    _FILTERS[function.__name__] = function
    return function


@cache
def _environment() -> "Environment":
    # Imported here, so that the page and `--help` start without it.
    from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape

    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=select_autoescape(["html.jinja"]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    environment.globals.update(_=_, current_language=current_language)
    return environment
