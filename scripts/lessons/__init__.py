"""The shipped lessons, a module each. tests/gui/lessons checks what their texts claim."""
