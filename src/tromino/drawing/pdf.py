"""A scene as a vector PDF of one page, cut to the picture's size."""

import io

from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from tromino.drawing import outlines
from tromino.drawing.outlines import Loop
from tromino.drawing.scene import Scene

_CELL_POINTS = 28
_WIDEST_POINTS = 540  # fits A4 and Letter


def pdf(scene: Scene) -> bytes:
    width, height, margin = outlines.page(scene)
    unit = min(_CELL_POINTS, _WIDEST_POINTS / max(width, height))
    stream = io.BytesIO()
    canvas = Canvas(stream, (width * unit, height * unit), invariant=True)
    canvas.setTitle(scene.title)
    canvas.setSubject(scene.description)
    canvas.translate(margin * unit, (height - margin) * unit)
    canvas.scale(unit, unit)  # now in cells, with y negated

    canvas.setLineWidth(outlines.OUTLINE_WIDTH)
    for loops, fill, stroke in outlines.shapes(scene):
        if fill is not None:
            canvas.setFillColor(scene.colours[fill])
        canvas.setStrokeColor(scene.colours[stroke])
        path = _path(canvas, loops, closed=True)
        canvas.drawPath(path, fill=fill is not None)
    for points, colour, line_width in outlines.lines(scene):
        canvas.setStrokeColor(scene.colours[colour])
        canvas.setLineWidth(line_width)
        canvas.drawPath(_path(canvas, [points], closed=False))
    for (x, y), text, size, colour in outlines.labels(scene):
        canvas.setFont("Helvetica", size)
        canvas.setFillColor(scene.colours[colour])
        canvas.drawCentredString(x, -y - outlines.BASELINE * size, text)
    canvas.save()
    return stream.getvalue()


def _path(canvas: Canvas, loops: list[Loop], *, closed: bool) -> PDFPathObject:
    path: PDFPathObject = canvas.beginPath()
    for (x, y), *rest in loops:
        path.moveTo(x, -y)
        for x, y in rest:
            path.lineTo(x, -y)
        if closed:
            path.close()
    return path
