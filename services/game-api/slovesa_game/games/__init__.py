"""Games on the server: creating, joining, moving and following. It knows nothing of the other features."""
