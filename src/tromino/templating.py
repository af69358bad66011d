"""Fill in the Jinja templates of `templates/`: the feedback, the statement and the starters."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape

from tromino.language import _, current_language


def render(template: str, /, **values: object) -> str:
    """Return the text of a template, in the current language."""
    return _environment().get_template(f"{template}.jinja").render(**values)


def template_filter(function: Callable[..., str]) -> Callable[..., str]:
    """Let the templates use a function as a filter, under its own name."""
    _environment().filters[function.__name__] = function
    return function


@cache
def _environment() -> Environment:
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
