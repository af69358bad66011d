"""Adding to a report what the sandbox refused to the program."""

from dataclasses import replace

from tromino.debugging.findings import Id
from tromino.debugging.report import summary
from tromino.debugging.report.report import Report
from tromino.debugging.requests import Request
from tromino.programs.sandbox.access import Action, Refusal

_IDS: dict[Action, Id] = {
    "read": Id.REFUSED_READ,
    "write": Id.REFUSED_WRITE,
    "run": Id.REFUSED_RUN,
    "link": Id.REFUSED_LINK,
    "network": Id.REFUSED_NETWORK,
    "signal": Id.REFUSED_SIGNAL,
}
_MOST_SHOWN = 3


def with_refusals(report: Report, request: Request, refusals: list[Refusal]) -> Report:
    """Name what was refused. A failure becomes "not checked": the sandbox may be its cause."""
    if not refusals:
        return report
    refused = [_IDS[action](path=path) for action, path in refusals[:_MOST_SHOWN]]
    if report.valid:
        return replace(report, asides=(*report.asides, *refused))
    if report.is_checked:
        refused += [Id.MAY_FAIL_FOR_REFUSAL(), *report.findings[:1]]
    unchecked = summary.not_run(report.source, request, Id.NOT_CHECKED())
    findings = *unchecked.findings, *refused
    return replace(unchecked, findings=findings, has_recursion=report.has_recursion)
