"""Plants as shapes, and what they bear: leaves, flowers, fruit and snow."""
