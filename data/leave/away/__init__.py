"""Who is away and when, and never why."""
