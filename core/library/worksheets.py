"""The shipped worksheets, which are masters. scripts/make_worksheets.py writes them."""

from core.base.language import tr
from resources import ROOT

WORKSHEETS = {
    tr("A line by hand, and σ²"): ROOT / "worksheets" / "1-a-line-by-hand.reglab",
    tr("Find Simpson's paradox"): ROOT / "worksheets" / "2-find-simpsons-paradox.reglab",
    tr("Find g with a pendulum"): ROOT / "worksheets" / "3-find-g-with-a-pendulum.reglab",
}
