"""The lessons, as data. Pages, notebooks and paper are all made from it."""
