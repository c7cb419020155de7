"""Texts that a teacher might type, made of the pieces that a program is tempted to change."""

from hypothesis import strategies as st

IN_THE_CATALOGUE = ("Cat", "Dog", "None", "Next", "Orange", "Both the same", "inside")
MARKUP = ("**", "2**3", "`", "{n}", "{", "<b>", "</bdi>", "&amp;", '="', "#1", "\\", "'", '"', "“")
VALUES = ("1-2", "0.50", "007", "=1+1", "TRUE", "3, 2", "3 2", "turkey", "Turkey", ";")
OTHERS = (" ", "  ", "\n", "\u00a0", "השני.", "ż", "z\u0307", "Ї", "👩\u200d🔬", "ﬁ", "word " * 17)

_PIECES = st.sampled_from((*IN_THE_CATALOGUE, *MARKUP, *VALUES, *OTHERS))
_JOINED = st.lists(_PIECES | st.text(max_size=4), min_size=1, max_size=3).map("".join)
TEXTS = (_PIECES | _JOINED).filter(str.strip)
