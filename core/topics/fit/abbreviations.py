"""The abbreviations that differ between languages. Formulas and headings take them from here, so that they agree."""

from core.base.language import trc

RSS = trc("residual sum of squares", "RSS")
TSS = trc("total sum of squares", "TSS")
SE = trc("standard error", "SE")
SD = trc("standard deviation", "SD")
DF = trc("degrees of freedom", "df")
