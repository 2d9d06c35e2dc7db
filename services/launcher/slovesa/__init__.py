"""The `slovesa` command."""
