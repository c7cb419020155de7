"""Holds what every layer needs: dice, errors, seats, models and catalogues."""
