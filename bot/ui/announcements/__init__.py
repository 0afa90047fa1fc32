"""Telling people of a document: HR's side, and each person's copy."""
