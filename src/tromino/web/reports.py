"""A report as the page's Debug mode takes it: see recording.js."""

from tromino.debugging.report.report import Report
from tromino.language import _, current_language
from tromino.web.questions import Json


def as_json(report: Report, difference: str = "") -> Json:
    """Convert a report. `difference` is why a computer may find otherwise, if it may."""
    assert report.source
    places = () if report.is_searching else report.places
    file = places[0].file if places else ""
    message = report.whole_message
    score = report.working() if report.task and report.task.is_assignment else []
    if not report.is_score_final:
        score = [_("The score comes when the search for a fix has ended.")]
    elif difference and score:
        score[0] += " " + _("The teacher may get another. {why}", why=difference)
    if difference and not score:
        doubt = _("A computer may find otherwise. {why}", why=difference)
        # It must not be overlooked below a pass, nor push a mistake out of sight.
        message = f"{doubt}\n{message}" if report.valid else f"{message}\n{doubt}"
    return {
        "name": report.source.name,
        "language": current_language(),
        "source": report.source.text,
        "tone": "unsure" if difference else _tone(report, is_scored=bool(score)),
        "score": score,
        "message": message,
        "remarks": report.remarks(),
        "others": report.source.others,
        "file": file,
        "lines": [line.number for line in places if line.file == file],
        "fix": report.fix,
        "cost": report.cost.table() if report.cost else [],
        "cases": report.replay["cases"] if report.replay else [],
    }


def _tone(report: Report, *, is_scored: bool) -> str:
    if not report.is_checked:
        return "unsure"
    if not report.valid:
        return "bad"
    return (
        "unsure" if is_scored and any(part.points != part.most for part in report.parts) else "good"
    )
