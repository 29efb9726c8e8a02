"""This topic checks a fit by its bands, its residuals and its points' influence, and beside other fits."""
