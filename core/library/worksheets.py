"""The shipped worksheets, which are masters. scripts/make_worksheets.py writes them."""

from resources import ROOT

WORKSHEETS = {
    "A line by hand, and σ²": ROOT / "worksheets" / "1-a-line-by-hand.reglab",
    "Find Simpson's paradox": ROOT / "worksheets" / "2-find-simpsons-paradox.reglab",
    "Find g with a pendulum": ROOT / "worksheets" / "3-find-g-with-a-pendulum.reglab",
}
