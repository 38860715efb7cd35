"""Skeletons: growing them, and drawing them as limbs and ribbons."""
