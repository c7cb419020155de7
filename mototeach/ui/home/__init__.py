"""Shows the home screen."""
