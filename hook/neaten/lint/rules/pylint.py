"""PLC, PLE, PLR, PLW: conventions, errors, refactorings and warnings."""
