"""What a notebook or a teacher's own page adds to an activity: its steps, cells and stills."""
