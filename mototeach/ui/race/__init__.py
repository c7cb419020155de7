"""The race screen and its parts."""
