"""SIM: code that has a simpler form."""
