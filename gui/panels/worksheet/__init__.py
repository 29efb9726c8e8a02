"""A worksheet's questions, beside the canvas: the author edits them there, and the student answers."""
