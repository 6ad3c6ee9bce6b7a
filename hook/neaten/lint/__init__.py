"""Rules for mistakes that should not be committed."""
