"""Redis, with no knowledge of games. Every failure to reach it is `StoreUnavailable`."""
