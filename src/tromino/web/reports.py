"""A report as the page's Debug mode takes it: see replay.js."""

from tromino.debugging.report import Report
from tromino.language import current_language
from tromino.web.questions import Json


def as_json(report: Report) -> Json:
    assert report.source
    file = report.places[0].file if report.places else ""
    return {
        "name": report.source.name,
        "language": current_language(),
        "source": report.source.text,
        "valid": report.valid,
        "isChecked": report.is_checked,
        "message": report.whole_message,
        "remarks": report.remarks(),
        "others": report.source.others,
        "file": file,
        "lines": [line.number for line in report.places if line.file == file],
        "fix": report.fix,
        "cases": report.replay["cases"] if report.replay else [],
    }
