"""As near to Docker as a machine without an engine gets: images as folders, containers as processes."""
