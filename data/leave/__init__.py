"""Leave: the calendar, entitlements, balances and requests."""
