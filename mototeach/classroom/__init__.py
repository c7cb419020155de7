"""Classes, seats, what a class does together, and reports. It has no words or pictures."""
