"""What topics add to the report and the results, in the order of printing."""

from core.exports.inference import INFERENCE
from core.exports.other_fits import OTHER_FITS
from core.exports.pieces import Part
from core.exports.prediction import PREDICTION
from core.exports.simpson import SIMPSON

PARTS: tuple[Part, ...] = (PREDICTION, SIMPSON, OTHER_FITS, INFERENCE)
