"""Holds the screens. Python decides what is shown, and the browser draws it and reports taps."""
