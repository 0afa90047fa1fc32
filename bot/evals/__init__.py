"""Scenarios that measure a model through the real loop."""
