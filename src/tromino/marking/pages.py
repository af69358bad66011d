"""A page that needs no other file, and runs no script."""

from collections.abc import Iterable
from html import escape

from tromino.language import current_language

_HEAD = """<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body { max-width: 52rem; margin: 1.5rem auto; padding: 0 1rem; color: #23272f; background: #fff;
  font: 1rem/1.5 system-ui, "Malgun Gothic", sans-serif;
  word-break: keep-all; overflow-wrap: anywhere }
p { white-space: pre-wrap }
svg { max-width: 100%; height: auto }
th, td { padding: 0.2rem 0.6rem; border: 1px solid #cfcabe; text-align: center }
table { border-collapse: collapse }
pre { padding: 0.5rem; overflow-x: auto; background: #f4f1ea; font-size: 0.85rem; tab-size: 4 }
mark { background: #ffc9b5 }
small, .number { color: #646b78; user-select: none }
h2, h3 { break-after: avoid }
pre, svg, table { break-inside: avoid }
@media print { body { margin: 0; font-size: 10.5pt } pre { white-space: pre-wrap } }
</style>"""


def page(title: str, body: Iterable[str]) -> bytes:
    """The title is text, and the body HTML."""
    opening = f'<!doctype html>\n<html lang="{current_language()}">\n{_HEAD}'
    return "\n".join([opening, f"<title>{escape(title)}</title>", *body]).encode(errors="replace")
