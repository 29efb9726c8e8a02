"""The results that every scene has, whichever topic is open: its fit, its groups' fits and its points."""
