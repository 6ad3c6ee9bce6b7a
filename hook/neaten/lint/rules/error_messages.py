"""EM: messages written inside `raise`."""
