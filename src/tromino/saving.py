"""One table from a file's extension to its format, and one way to write each format."""

from collections.abc import Callable, Iterable, Iterator
from typing import IO, TYPE_CHECKING, NamedTuple

from tromino import limits
from tromino.clock import Clock
from tromino.errors import InputError
from tromino.formats import grids
from tromino.formats.files import PathLike, as_path, replacing
from tromino.formats.text import Chunk, boxes_chunks, text_chunks
from tromino.language import _, option, quoted
from tromino.model.numbered import NumberedBoard
from tromino.model.window import Window, as_window

if TYPE_CHECKING:
    from tromino.drawing.scene import Scene


class GridWriter(NamedTuple):
    extension: str | None
    chunks: Callable[[NumberedBoard, Window], Iterator[Chunk]]
    binary: bool = False


class PictureWriter(NamedTuple):
    extension: str
    draw: Callable[["Scene"], bytes]
    binary: bool = False


# Each picture's library is slow to import, so it is imported when it draws.
def _svg(scene: "Scene") -> bytes:
    from tromino.drawing.svg import svg

    return svg(scene)


def _png(scene: "Scene") -> bytes:
    from tromino.drawing.raster import png

    return png(scene)


def _pdf(scene: "Scene") -> bytes:
    from tromino.drawing.pdf import pdf

    return pdf(scene)


WRITERS: dict[str, GridWriter | PictureWriter] = {
    "text": GridWriter(".txt", text_chunks),
    "boxes": GridWriter(None, boxes_chunks),
    "csv": GridWriter(".csv", grids.csv_chunks),
    "json": GridWriter(".json", grids.json_chunks),
    "npy": GridWriter(".npy", grids.npy_chunks, binary=True),
    "svg": PictureWriter(".svg", _svg),
    "png": PictureWriter(".png", _png, binary=True),
    "pdf": PictureWriter(".pdf", _pdf, binary=True),
}
FORMATS = tuple(WRITERS)
PICTURES = tuple(name for name, writer in WRITERS.items() if isinstance(writer, PictureWriter))


def format_for(path: PathLike | None, format: str | None, known: tuple[str, ...] = FORMATS) -> str:
    """The format that was asked for, by name or else by extension. With neither, it is text."""
    extensions = {
        WRITERS[name].extension if name in WRITERS else f".{name}": name for name in known
    }
    by_extension = extensions.get(as_path(path).suffix.lower()) if path is not None else None
    if format is None:
        if path is not None and by_extension is None:
            raise InputError(
                _(
                    "Cannot tell the format of {path}: its name must end in one of {known}.",
                    path=quoted(path, 200),
                    known=", ".join(filter(None, extensions)),
                )
            )
        return by_extension or "text"
    if format not in known:
        raise InputError(
            _("Unknown format {x}: use one of {known}.", x=quoted(format), known=", ".join(known))
        )
    if by_extension not in (None, "text", format):
        raise InputError(
            _("The format {x} does not match the name {path}.", x=format, path=quoted(path, 200))
        )
    return format


def require_picture_size(shape: tuple[int, int], format: str) -> None:
    if max(shape) > limits.PNG_SIDE:
        raise InputError(
            _(
                "A picture can show at most {most} cells a side; {window} takes a part.",
                window=option("window"),
                most=limits.PNG_SIDE,
            )
        )
    if format != "png" and shape[0] * shape[1] > limits.VECTOR_CELLS:
        raise InputError(
            _(
                "SVG and PDF can show at most {most:,} cells: use PNG, or {window}.",
                window=option("window"),
                most=limits.VECTOR_CELLS,
            )
        )


def largest_side(format: str) -> int:
    """The side of the largest square that a picture in this format can show."""
    return limits.PNG_SIDE if format == "png" else int(limits.VECTOR_CELLS**0.5)


def require_options(
    shape: tuple[int, int], format: str, colour: str | None, numbers: bool | None
) -> None:
    """Refuse a picture that is too large, and picture options on what is not a picture."""
    if format in PICTURES:
        require_picture_size(shape, format)
    elif colour is not None or numbers is not None:
        raise InputError(
            _(
                "{colour} and {numbers} apply to SVG, PNG and PDF, not to {x}.",
                x=format,
                colour=option("colour"),
                numbers=option("numbers"),
            )
        )


def picture(scene: "Scene", format: str) -> bytes:
    require_picture_size(scene.shape, format)
    writer = WRITERS[format]
    assert isinstance(writer, PictureWriter)
    return writer.draw(scene)


def tiling_chunks(
    tiling: NumberedBoard,
    window: Window,
    format: str,
    colour: str | None,
    numbers: bool | None,
    *,
    axes: bool = False,
) -> Iterator[Chunk]:
    require_options(window.shape, format, colour, numbers)
    if isinstance(writer := WRITERS[format], GridWriter):
        grids.require_writable_size(tiling, window)
        return writer.chunks(tiling, window)
    from tromino.drawing.scene import tiling_scene

    scene = tiling_scene(tiling, window, colour, numbers, axes=axes)
    return iter([(picture(scene, format), window.shape[0])])


def write_chunks(chunks: Iterable[Chunk], stream: IO[bytes], clock: Clock) -> None:
    for data, rows in chunks:
        stream.write(data)
        clock.tick(rows)


def save_tiling(
    tiling: NumberedBoard,
    path: PathLike,
    format: str | None,
    window: object,
    colour: str | None,
    numbers: bool | None,
) -> None:
    format = format_for(path, format)
    chunks = tiling_chunks(tiling, as_window(window, tiling.shape), format, colour, numbers)
    with replacing(path) as stream:
        write_chunks(chunks, stream, Clock())


def save_bytes(data: bytes, path: PathLike) -> None:
    with replacing(path) as stream:
        stream.write(data)
