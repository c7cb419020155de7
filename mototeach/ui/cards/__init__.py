"""The Mille Bornes screen and its parts."""
