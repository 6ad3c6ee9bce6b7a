"""One logical line as items: gathering them, spacing them and measuring them."""
