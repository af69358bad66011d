"""A diagnosis as the page's Debug mode takes it: see replay.js."""

from tromino.debugging.diagnosis import Diagnosis
from tromino.language import _, current_language
from tromino.web.questions import Json


def report(name: str, diagnosis: Diagnosis) -> Json:
    notes = [_("Note: {note}", note=note) for note in diagnosis.notes]
    return {
        "name": name,
        "language": current_language(),
        "source": diagnosis._source,
        "valid": diagnosis.valid,
        "message": diagnosis.message,
        "remarks": list(filter(None, [diagnosis.convention, *notes])),
        "lines": diagnosis.lines,
        "fix": diagnosis.fix,
        "cases": diagnosis._replay["cases"] if diagnosis._replay else [],
    }
