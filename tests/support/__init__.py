"""Real processes, checked clients and small tools that tests and benchmarks share."""
