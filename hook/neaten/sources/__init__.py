"""Where Python lives: plain files, notebooks and docs; their bytes; safe writing."""
