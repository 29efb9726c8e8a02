"""Least squares in exact fractions, which shares nothing with the app's method."""

from fractions import Fraction


def exact_coefficients(x, y, degree, intercept=True):
    powers = range(not intercept, degree + 1)
    x, y = [Fraction(float(value)) for value in x], [Fraction(float(value)) for value in y]
    sums = [sum(value**power for value in x) for power in range(2 * degree + 1)]
    rows = [[sums[p + q] for q in powers] + [sum(a**p * b for a, b in zip(x, y, strict=True))] for p in powers]
    for step, pivot in enumerate(rows):
        pivot[:] = [value / pivot[step] for value in pivot]
        for row in rows:
            if row is not pivot:
                row[:] = [value - row[step] * above for value, above in zip(row, pivot, strict=True)]
    return [Fraction(0)] * (not intercept) + [row[-1] for row in rows]


def exact_value(coefficients, x):
    return sum(coefficient * Fraction(float(x)) ** power for power, coefficient in enumerate(coefficients))


def exact_rss(x, y, degree, intercept=True):
    coefficients = exact_coefficients(x, y, degree, intercept)
    return float(sum((Fraction(float(b)) - exact_value(coefficients, a)) ** 2 for a, b in zip(x, y, strict=True)))
