"""A board as a GIF, filling up piece by piece."""

import io
from collections.abc import Iterable
from dataclasses import replace

from PIL import Image

from tromino.drawing import palette, raster
from tromino.drawing.scene import Focus, Scene, so_far

_PIXELS = 640
_SMALLEST_CELL, _LARGEST_CELL = 4, 64  # pixels
_NUMBERED_CELL = 32  # pixels; a smaller cell gets no number unless one is asked for
_BLENDS = 240  # the colours of a GIF, less the 16 of a scene
_RUN_MS = 20_000  # a long animation speeds up to last about this long
_FRAME_MS = range(60, 700)
_HOLD_MS = 2500


def gif(whole: Scene, moments: Iterable[tuple[int, Focus | None]]) -> bytes:
    """A frame for each moment: the last piece laid by then, and the square in focus."""
    cell = min(max(_PIXELS // whole.shape[0], _SMALLEST_CELL), _LARGEST_CELL)
    if whole.numbers is None and cell < _NUMBERED_CELL:
        whole = replace(whole, numbers=False)
    scenes = (so_far(whole, last, focus) for last, focus in moments)
    # One palette for all frames, with the exact colours first and then the blends of the letters.
    final = raster.image(whole, cell).convert("RGB").quantize(_BLENDS).getpalette() or []
    shared = Image.new("P", (1, 1))
    shared.putpalette(b"".join(map(palette.rgb, whole.colours)) + bytes(final[: 3 * _BLENDS]))
    frames = [_in_palette(raster.image(scene, cell), shared) for scene in scenes]
    each = min(max(_RUN_MS // len(frames), _FRAME_MS.start), _FRAME_MS.stop)
    durations = [each] * (len(frames) - 1) + [_HOLD_MS]
    stream = io.BytesIO()
    frames[0].save(
        stream, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0
    )
    return stream.getvalue()


def _in_palette(frame: Image.Image, shared: Image.Image) -> Image.Image:
    return frame if frame.mode == "P" else frame.quantize(palette=shared, dither=Image.Dither.NONE)
