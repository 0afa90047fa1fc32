"""Leave: the calendar, entitlement and storage. Its folders have what is built on those."""
