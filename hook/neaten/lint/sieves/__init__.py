"""Compiled searches that spare a rule from looking at every node, token or line.

A sieve may let too much through. Its rule decides.
"""
