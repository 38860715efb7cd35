"""Repository chores. They are never published."""
