"""PTH: what pathlib does better."""
