"""A board from a silhouette: dark is the shape, and light or transparent is outside."""

import io
import warnings

import numpy
from PIL import ExifTags, Image, ImageOps

from tromino import limits
from tromino.errors import InputError
from tromino.language import _, option, quoted
from tromino.model import masks
from tromino.model.board import Board, require_region_size
from tromino.model.piece import Grid

_FORMATS = ["PNG", "JPEG", "BMP", "GIF", "WEBP", "TIFF"]
_CONTRAST = 55  # grey levels: a yellow shape on white counts, but a faint smudge does not
_NOISE = 4  # grey levels within which an image is all one tone
_PREVIEW = 512  # pixels a side, of the small copy in which the margins are found
_SPECK = 0.01  # of the largest dark patch: a smaller one is dirt on the paper


def board_from_image(data: bytes, width: int | None, *, crop: bool = False) -> Board:
    """One cell for each pixel, or `width` cells across. `crop` first cuts off empty margins."""
    try:
        grey = _grey(data, width)
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise _too_large() from None
    except Exception as error:  # Pillow's decoders raise many kinds
        raise InputError(_("The image is damaged: {why}.", why=quoted(error, 80))) from None
    threshold = _threshold(grey)  # before the crop, which may leave no paper
    if crop:
        grey = _without_margins(grey, threshold)
    mask = numpy.asarray(_scaled(grey, width)) < threshold
    if not mask.any():
        raise InputError(
            _("No cell of the image is mostly dark. Draw the shape filled in, on a light ground.")
        )
    return Board.from_mask(mask)


def _threshold(grey: Image.Image) -> int:
    """Halfway between the image's own ink and paper."""
    at_most = numpy.cumsum(grey.histogram())
    ink, paper, lightest = at_most.searchsorted([1, 0.99 * at_most[-1], at_most[-1]]).tolist()
    if paper - ink < _CONTRAST:  # then the lightest hundredth is no glint: it is all the paper
        paper = lightest if lightest - ink > _NOISE else 255
    return int(min(ink, paper - _CONTRAST) + paper + 1) // 2


def _without_margins(grey: Image.Image, threshold: int) -> Image.Image:
    """The smallest box around all that is dark, but for specks."""
    preview = grey.copy()
    preview.thumbnail((_PREVIEW, _PREVIEW), Image.Resampling.BOX)
    patches, count = masks.label(numpy.asarray(preview) < threshold)
    if count == 0:
        return grey
    sizes = numpy.bincount(patches[patches > 0])
    rows, cols = numpy.nonzero(sizes[patches] > _SPECK * sizes.max())
    across, down = grey.width / preview.width, grey.height / preview.height
    left, right = cols.min() * across, (cols.max() + 1) * across
    top, bottom = rows.min() * down, (rows.max() + 1) * down
    return grey.crop((left, top, right, bottom))


def _grey(data: bytes, width: int | None) -> Image.Image:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about sizes, which are checked here, and about odd tags
        image: Image.Image = Image.open(io.BytesIO(data), formats=_FORMATS)
        pixels = image.width * image.height
        if pixels > limits.IMAGE_PIXELS or (width is None and pixels > limits.REGION_CELLS):
            raise _too_large()
        grey = Image.fromarray(_on_white(image))
        # Only this tag is carried over, because Pillow cannot rewrite one that is mistyped.
        turn = ExifTags.Base.Orientation
        grey.getexif()[turn] = image.getexif().get(turn, 1)
    return ImageOps.exif_transpose(grey) or grey


def _on_white(image: Image.Image) -> Grid:
    if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip instead of scale
        levels = numpy.asarray(image)
        clear = levels == image.info.get("transparency", -1)
        return numpy.where(clear, 255, levels >> 8).astype(numpy.uint8)
    paper = Image.new("RGBA", image.size, "white")
    return numpy.asarray(Image.alpha_composite(paper, image.convert("RGBA")).convert("L"))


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
