"""What everything stands on: dice, errors, seats, models and catalogues."""
