"""Pages to print. Each fits both A4 and Letter, and needs no colour."""
