"""Many games played at once by clients that retry, while real processes are killed and replies are lost."""
