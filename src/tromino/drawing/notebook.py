"""How objects draw themselves in Jupyter. What is too large to draw shows only as text."""

import base64

from tromino import limits
from tromino.drawing.scene import Scene, board_scene, tiling_scene
from tromino.drawing.svg import svg
from tromino.model.board import Board
from tromino.model.numbered import NumberedBoard
from tromino.model.window import Window

SVG_SIDE = 64  # a browser slows down on more shapes than that, so larger boards go as PNG


def board_bundle(board: Board) -> dict[str, str]:
    if max(board.shape) > limits.NOTEBOOK_SIDE:
        return {"text/plain": repr(board)}
    return bundle(board_scene(board, limits.NOTEBOOK_SIDE), repr(board))


def tiling_bundle(tiling: NumberedBoard) -> dict[str, str]:
    if max(tiling.shape) > limits.NOTEBOOK_SIDE:
        return {"text/plain": repr(tiling)}
    return bundle(tiling_scene(tiling, Window.whole(tiling.shape)), repr(tiling))


def bundle(scene: Scene, text: str) -> dict[str, str]:
    if max(scene.shape) <= SVG_SIDE:
        return {"text/plain": text, "image/svg+xml": svg(scene).decode()}
    from tromino.drawing.raster import png

    return {"text/plain": text, "image/png": base64.b64encode(png(scene)).decode()}
