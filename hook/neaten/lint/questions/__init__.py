"""Questions that several rules ask about code. Each is answered once, here."""
