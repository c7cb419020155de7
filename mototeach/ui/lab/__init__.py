"""Shows the lab's menu, and one experiment at a time."""
