"""Requests other than leave."""
