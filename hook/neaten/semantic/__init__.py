"""What each name means: scopes, bindings and reads, found in one walk."""
