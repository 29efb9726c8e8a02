"""What `report` prints for an analysis."""

from core.exports.json_report import json_of
from core.exports.report import report_of
from core.results.results import Results


def json_report(analysis):
    return json_of(Results(analysis))


def text_report(analysis):
    return report_of(Results(analysis))
