"""The screens. Python decides what is shown; the browser draws it and reports taps."""
