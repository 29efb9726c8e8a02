"""Other ways to fit the same points. A new estimator is one module here, and one entry in `chosen.ESTIMATORS`."""
