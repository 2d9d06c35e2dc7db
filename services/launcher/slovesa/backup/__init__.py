"""`slovesa backup` and `slovesa restore`."""
