"""TRY: how exceptions are raised and caught."""
