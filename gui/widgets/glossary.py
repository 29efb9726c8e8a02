"""What each statistic means, for its tooltip."""

TIPS = {
    "equation": "The curve with the smallest sum of squared residuals. It shows enough digits to redraw it.",
    "intercept": "The fitted y where x is 0.",
    "centre": "The fitted y at the centre. Powers of x itself would need too many digits to redraw the curve.",
    "slope": "How much the fitted y changes when x grows by 1.",
    "power": "The multiplier of this power of x. On its own it says little: read the curve.",
    "se": "Standard error: how much the estimate would typically vary from one sample to the next.",
    "interval": "Intervals made this way hold the true value in 95% of samples, if the model is right.",
    "p": "How often an estimate this far from 0 would turn up if the true value were 0.",
    "unbiased": "The noise variance, estimated to be right on average. Each coefficient uses up one point.",
    "mle": "The noise variance that makes these data most likely. It is the mean squared residual, and runs low.",
    "root": "The square root: the typical size of the noise, in the units of y.",
    "n": "The number of points in the fit.",
    "rss": "Residual sum of squares: each point's vertical distance from the curve, squared and added up.",
    "r2": "The share of the variation in y that the curve accounts for, from 0 to 1.",
    "r2_zero": "With no intercept, R² is measured about zero instead of the mean. Do not compare it with the usual R².",
    "r": "Pearson's correlation: how closely the points follow a straight line, from −1 to 1.",
}
