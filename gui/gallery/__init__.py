"""The gallery of lessons, challenges, practice worksheets and examples."""
