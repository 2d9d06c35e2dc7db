"""Games in Redis. Every failure to reach it is the problem `store_unavailable`."""
