"""Shows that every way to install Voxolith works, in clean environments outside the checkout."""
