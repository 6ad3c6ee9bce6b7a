"""N: names, as PEP 8 has them."""
