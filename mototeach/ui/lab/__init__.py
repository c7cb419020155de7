"""The lab: its menu, and one experiment at a time."""
