"""`slovesa worker`. Any number may run, and any may be killed at any moment."""
