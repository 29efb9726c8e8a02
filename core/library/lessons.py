"""The shipped lessons, which are ordinary documents. scripts/make_lessons.py writes them."""

from core.base.language import tr
from resources import ROOT

LESSONS = {
    tr("Start here"): ROOT / "lessons" / "0-start-here.reglab",
    tr("Regression and curve fitting"): ROOT / "lessons" / "1-regression-and-curve-fitting.reglab",
    tr("Least squares, likelihood and Simpson's paradox"): ROOT / "lessons" / "2-least-squares-and-simpson.reglab",
    tr("When a line misleads"): ROOT / "lessons" / "3-when-a-line-misleads.reglab",
    tr("Other fits, and could the slope be chance?"): ROOT / "lessons" / "4-other-fits-and-inference.reglab",
}
