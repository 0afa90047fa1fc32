"""What falls due with nobody clicking."""
