"""The shipped lessons, which are ordinary documents. scripts/make_lessons.py writes them."""

from resources import ROOT

LESSONS = {
    "Start here": ROOT / "lessons" / "0-start-here.reglab",
    "Regression and curve fitting": ROOT / "lessons" / "1-regression-and-curve-fitting.reglab",
    "Least squares, likelihood and Simpson's paradox": ROOT / "lessons" / "2-least-squares-and-simpson.reglab",
    "When a line misleads": ROOT / "lessons" / "3-when-a-line-misleads.reglab",
    "Other fits, and could the slope be chance?": ROOT / "lessons" / "4-other-fits-and-inference.reglab",
}
