"""The HTTP routes and their schemas."""
