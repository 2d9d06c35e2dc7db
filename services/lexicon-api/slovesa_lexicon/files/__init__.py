"""An operator's word files."""
