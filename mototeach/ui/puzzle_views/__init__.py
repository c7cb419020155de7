"""How each kind of puzzle is drawn and put into words, for the screen and for paper."""
