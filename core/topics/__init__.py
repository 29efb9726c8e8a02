"""Each topic's statistics. It mirrors gui/topics."""
