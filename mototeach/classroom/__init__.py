"""Classes, seats, assignments, the teacher's record and backups. It draws no screen."""
