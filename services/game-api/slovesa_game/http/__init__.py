"""What all routes share: the caller, who may do what, rate limits, idempotency keys and problems."""
