"""A tour of the window, its dialogs and its printed pages, which looks for text that is English or does not fit."""
