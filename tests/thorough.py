"""The slowest tests take a share of their cases, to keep the checks under five minutes. THOROUGH=1 takes them all."""

import os


def one_in(count, cases, start=0):
    cases = list(cases)
    return cases if os.environ.get("THOROUGH") else cases[start % count :: count]
