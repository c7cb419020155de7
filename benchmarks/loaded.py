"""What a class's server loads before it listens."""

from benchmarks import hold_ups, mishaps  # noqa: F401
from mototeach.hosts.school.warming import warm_up

warm_up()
