"""What each table holds about people, and the export, expiry and erasure that follow from it."""
