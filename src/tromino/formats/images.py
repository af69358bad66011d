"""A board from a silhouette: dark is the shape, and light or transparent is outside."""

import io
import warnings

import numpy
from PIL import Image, ImageOps

from tromino import limits
from tromino.errors import InputError
from tromino.language import _, option, quoted
from tromino.model.board import Board, require_region_size

_PALEST_SHAPE = 200  # grey level: a yellow shape counts, but a faint smudge does not


def board_from_image(data: bytes, width: int | None) -> Board:
    """One cell for each pixel, or `width` cells across."""
    if width is not None and width < 1:
        raise InputError(_("The width must be 1 or more."))
    try:
        grey = _grey(data, width)
        darkest = min(int(numpy.asarray(grey).min()), _PALEST_SHAPE)
        mask = numpy.asarray(_scaled(grey, width)) < (darkest + 256) // 2
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise _too_large() from None
    except Exception as error:  # Pillow's decoders raise many kinds
        raise InputError(_("The image is damaged: {why}.", why=quoted(error, 80))) from None
    if not mask.any():
        raise InputError(
            _("No cell of the image is mostly dark. Draw the shape filled in, on a light ground.")
        )
    return Board.from_mask(mask)


def _grey(data: bytes, width: int | None) -> Image.Image:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # the limits below are tighter than Pillow's
        image: Image.Image = Image.open(io.BytesIO(data), formats=["PNG", "JPEG"])
    pixels = image.width * image.height
    if pixels > limits.IMAGE_PIXELS or (width is None and pixels > limits.REGION_CELLS):
        raise _too_large()
    image = ImageOps.exif_transpose(image) or image
    if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip instead of scale
        return Image.fromarray((numpy.asarray(image) >> 8).astype(numpy.uint8))
    paper = Image.new("RGBA", image.size, "white")
    return Image.alpha_composite(paper, image.convert("RGBA")).convert("L")


def _scaled(image: Image.Image, width: int | None) -> Image.Image:
    if width is None:
        return image
    require_region_size(1, width)
    height = max(round(image.height * width / image.width), 1)
    require_region_size(height, width)
    return image.resize((width, height), Image.Resampling.BOX)


def _too_large() -> InputError:
    return InputError(
        _(
            "The image is too large: the limit is {cells:,} pixels, or {pixels:,} with {width}.",
            width=option("width"),
            cells=limits.REGION_CELLS,
            pixels=limits.IMAGE_PIXELS,
        )
    )
