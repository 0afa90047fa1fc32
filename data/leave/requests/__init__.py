"""Asking for leave, deciding it and changing it."""
