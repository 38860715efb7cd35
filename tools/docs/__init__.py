"""Making the generators' pages and the manual's pictures, and reading the manual for its tests."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
