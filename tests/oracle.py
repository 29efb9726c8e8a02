"""Least squares in exact arithmetic, which shares nothing with the app's method."""

from fractions import Fraction


def _whole_numbers(values):
    """The values times a power of two that makes them all whole, and that power. Fractions are slow to reduce."""
    ratios = [float(value).as_integer_ratio() for value in values]
    scale = max((below for _, below in ratios), default=1)
    return [above * (scale // below) for above, below in ratios], scale


def _solved(x, y, powers):
    """Solves the normal equations of whole numbers, and returns the numerators and their common denominator.

    This is Bareiss's form of Gauss-Jordan elimination, in which every division is exact.
    """
    sums = [sum(value**power for value in x) for power in range(2 * powers.stop - 1)]
    rows = [[sums[p + q] for q in powers] + [sum(a**p * b for a, b in zip(x, y, strict=True))] for p in powers]
    divisor = 1
    for step, pivot in enumerate(rows):
        for row in rows:
            if row is not pivot:
                row[:] = [(a * pivot[step] - row[step] * b) // divisor for a, b in zip(row, pivot, strict=True)]
        divisor = pivot[step]
    return dict(zip(powers, (row[-1] for row in rows), strict=True)), divisor


def exact_coefficients(x, y, degree, intercept=True):
    (x, x_scale), (y, y_scale) = _whole_numbers(x), _whole_numbers(y)
    above, below = _solved(x, y, range(not intercept, degree + 1))
    return [Fraction(above.get(power, 0) * x_scale**power, below * y_scale) for power in range(degree + 1)]


def exact_value(coefficients, x):
    return sum(coefficient * Fraction(float(x)) ** power for power, coefficient in enumerate(coefficients))


def exact_rss(x, y, degree, intercept=True):
    (x, _), (y, y_scale) = _whole_numbers(x), _whole_numbers(y)
    above, below = _solved(x, y, range(not intercept, degree + 1))
    residuals = (b * below - sum(c * a**power for power, c in above.items()) for a, b in zip(x, y, strict=True))
    return sum(each**2 for each in residuals) / (below * y_scale) ** 2
