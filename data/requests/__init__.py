"""What people ask of HR other than leave: one form, one decider, one effect."""
